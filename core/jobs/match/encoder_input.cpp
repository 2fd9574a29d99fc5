#include "jobs/match/encoder_input.h"

#include "base/hash.h"
#include "base/strings.h"
#include "data/datasets/pairs/record_text.h"
#include "jobs/cross_encoder/pair_model.h"

namespace lathe {
namespace {

/// The table's column for a field of the model: by the field's name or that of a column that it was
/// trained on, in this table or as the partner of such a column in the other.
std::size_t columnOfField(const MatchInput& input, std::size_t side, const PairColumns& trained,
                          std::size_t field)
{
    std::vector<std::string> names{trained.fields[field]};
    for (const std::vector<ColumnRef>* columns : {&trained.left, &trained.right}) {
        if (field < columns->size() && std::holds_alternative<std::string>((*columns)[field]))
            names.push_back(std::get<std::string>((*columns)[field]));
    }
    const MatchedTable& table = input.tables[side];
    const MatchedTable& other = input.tables[input.tables.size() - 1 - side];
    for (const std::string& name : names) {
        if (const auto column = table.saved.reader().findColumn(name))
            return *column;
        const auto partner = std::ranges::find(
            other.compared, other.saved.reader().findColumn(name).value_or(SIZE_MAX));
        if (partner != other.compared.end())
            return table.compared[partner - other.compared.begin()];
    }
    throw InputError(msg("The cross-encoder was trained on the fields %1, but %2 has no column %3.",
                         quotedList(trained.fields), table.saved.reader().path(),
                         inQuotes(names.front())));
}

} // namespace

EncoderInput::EncoderInput(const MatchInput& input, const ModelFolder& model) : m_input(input)
{
    const std::optional<ModelSidecar> sidecar = ModelSidecar::read(model.path());
    const PairColumns trained = sidecar ? trainedColumnsOf(*sidecar) : PairColumns();
    m_maxLength = scoringLength(model, sidecar);
    m_fields = trained.fields;
    m_cutFields = sidecar ? cutFieldsOf(*sidecar) : m_fields;
    for (std::size_t side = 0; side < input.tables.size(); ++side) {
        m_columns.push_back(m_fields.empty() ? input.tables[side].compared
                                             : std::vector<std::size_t>());
        for (std::size_t field = 0; field < m_fields.size(); ++field)
            m_columns.back().push_back(columnOfField(input, side, trained, field));
    }
}

std::string EncoderInput::textOf(RecordIndex record) const
{
    const auto [table, row] = m_input.locate(record);
    std::vector<std::string> values;
    for (const std::size_t column : m_columns[&table - m_input.tables.data()])
        values.emplace_back(table.saved.columns()[column][row]);
    return recordText(m_fields, m_fields.empty() ? std::vector{joined(values, " ")} : values);
}

TextPair EncoderInput::textsOf(RecordPair pair) const
{
    return {textOf(pair.left), textOf(pair.right)};
}

std::string EncoderInput::hash() const
{
    return hashOf(dumpJson(Json::array({m_fields, m_columns, m_cutFields, m_maxLength})));
}

} // namespace lathe
