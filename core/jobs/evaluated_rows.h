#pragma once

#include "runs/run_folder.h"
#include "stats/paired.h"

namespace lathe {

inline constexpr std::string_view matchName = "match";
inline constexpr std::string_view noMatchName = "no match";

/// What a finished run of any training job predicted for each row of a split.
struct EvaluatedRows {
    struct Row {
        std::int64_t row = 0;
        std::string label;
        std::string prediction;
        double score = 0;
        std::vector<std::string> texts; ///< a pair's two, else one; none with a `textProblem`

        bool isRight() const { return label == prediction; }
    };

    PairedMetric metric = PairedMetric::Accuracy; ///< the job's main one
    std::vector<Row> rows;
    std::string hash;    ///< of the data, as the run read it
    Path file;           ///< the data file that has the rows; "" when there are several
    Message textProblem; ///< why the data cannot be read as it was

    /// Throws InputError when the job makes no predictions, or they are missing or damaged.
    static EvaluatedRows read(const RunFolder& run, const std::string& split);
};

/// The option whose file has that split's rows: the split's own, else data.train.
std::string fileKeyOf(const Job& job, const std::string& split);

/// One text of a row, as a run's tokenizer splits it.
struct TokenizedRecord {
    std::vector<std::pair<std::int32_t, std::string>> tokens; ///< each id with its text
    std::vector<bool> isRead; ///< for each token; truncation cuts the others
    std::size_t kept = 0;     ///< how many are read
};

/// A question that a job may answer: how the model of a finished run read one of its rows.
struct TokenizeRow {
    static constexpr const char* name = "tokenize-row";
    using Answer = std::array<TokenizedRecord, 2>;

    std::vector<std::string> texts; ///< as in EvaluatedRows::Row
};

} // namespace lathe
