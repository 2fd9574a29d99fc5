#pragma once

#include "datasets/example_schema.h"

namespace lathe {

/// What was odd in the cells that were read, by column name.
struct CellOddities {
    std::map<std::string, std::int64_t> missing;
    std::map<std::string, std::int64_t> infinite;
    std::map<std::string, std::pair<std::string, std::int64_t>>
        unknown; ///< the first, and how many

    std::vector<std::string> warnings(const std::string& fileName) const;
};

/// Turns one cell for each input of a schema into an example's frames.
class CellParser {
public:
    CellParser(const ExampleSchema& schema, DecimalMark mark)
        : m_schema(&schema), m_mark(mark), m_channels(schema.inputs.size())
    {
    }

    /// Adds an example to `set`. With `wholeWindow`, each cell holds a column's values over time.
    /// Throws InputError, naming the column, for a cell that is not what the column takes.
    LabelledExample& add(std::span<const std::string_view> cells, ExampleSet& set,
                         bool wholeWindow = false);

    const CellOddities& oddities() const { return m_oddities; }

private:
    void parse(const InputColumn& input, std::string_view cell, bool wholeWindow,
               std::vector<float>& values);
    float parseCategory(const InputColumn& input, std::string_view cell);
    float parseScalar(const InputColumn& input, std::string_view cell) const;

    const ExampleSchema* m_schema;
    DecimalMark m_mark;
    std::vector<std::vector<float>> m_channels;
    CellOddities m_oddities;
};

/// An example as text that CellParser reads back: one cell for each input.
std::vector<std::string> cellsOf(const ExampleSchema& schema, const ExampleSet& set,
                                 const LabelledExample& example);

} // namespace lathe
