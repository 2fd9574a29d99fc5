#pragma once

#include "data/datasets/pairs/pair_reader.h"
#include "jobs/match/match_input.h"

namespace lathe {

/// Writes pairs of records as a cross-encoder read them in training.
class EncoderInput {
public:
    /// Throws InputError if a table has no column for one of the model's fields.
    EncoderInput(const MatchInput& input, const ModelFolder& model);

    TextPair textsOf(RecordPair pair) const;
    std::int64_t maxLength() const { return m_maxLength; }
    const std::vector<std::string>& cutFields() const { return m_cutFields; }
    /// Covers all that decides the model's input, apart from the tables.
    std::string hash() const;

private:
    std::string textOf(RecordIndex record) const;

    const MatchInput& m_input;
    std::vector<std::string> m_fields;               ///< none for a model of plain texts
    std::vector<std::vector<std::size_t>> m_columns; ///< by table
    std::vector<std::string> m_cutFields;
    std::int64_t m_maxLength = 0;
};

} // namespace lathe
