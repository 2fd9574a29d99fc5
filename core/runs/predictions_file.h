#pragma once

#include "base/error.h"
#include "base/files.h"
#include "base/numbers.h"
#include "data/tables/table_reader.h"

#include <concepts>
#include <functional>

namespace lathe {

/// The header of a predict job's output, whose lines have no label.
inline constexpr const char* unlabelledPredictionsHeader = "row,prediction,score\n";

/// Builds the lines of a predictions file. Labels and predictions are CSV cells, already quoted.
class PredictionsWriter {
public:
    /// Adds a line with a label. A score gets the digits that its type needs to read back exactly.
    void add(std::int64_t row, std::string_view label, std::string_view prediction,
             std::floating_point auto score)
    {
        addLine(row, {label, prediction, formatNumber(score)});
    }
    /// Adds a line without a label.
    void add(std::int64_t row, std::string_view prediction, double score)
    {
        addLine(row, {prediction, formatNumber(score)});
    }

    const std::string& lines() const { return m_lines; }
    /// Writes labelled lines under their header, as a run's predictions/SPLIT.csv.
    void write(const Path& file) const;

private:
    void addLine(std::int64_t row, std::initializer_list<std::string_view> cells);

    std::string m_lines;
};

/// Opens a CSV file that Lathe has written, whose layout needs no detection.
TableReader openOwnCsv(const Path& file);

/// One line of predictions/SPLIT.csv. What its label and prediction mean is up to the job.
struct PredictionLine {
    std::int64_t row = 0; ///< in the data file, from 0
    const std::string& label;
    const std::string& prediction;
    double score = 0;
};

/// Passes each line of predictions/SPLIT.csv to `take`, which returns whether it is valid. For a
/// line that is not, throws InputError with `fault`, whose argument is the file and line.
void readPredictions(const Path& file, Message (*fault)(const MessageArgument& place),
                     const std::function<bool(const PredictionLine&)>& take);

} // namespace lathe
