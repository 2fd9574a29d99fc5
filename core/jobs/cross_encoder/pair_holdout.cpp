#include "jobs/cross_encoder/pair_holdout.h"

#include "data/datasets/pairs/record_text.h"
#include "data/datasets/splits.h"
#include "data/tables/cells/cells.h"
#include "jobs/ancestry.h"

#include <algorithm>

namespace lathe {
namespace {

/// Up to this many fields, every subset of them is looked for among an ancestor's inputs.
constexpr std::size_t mostFieldsInSubsets = 8;

/// The keys of a field's left and right value.
using ValueKeys = std::array<std::uint64_t, 2>;

std::vector<ValueKeys> valueKeysOf(const TextPair& pair, const std::vector<std::string>& fields)
{
    std::vector<ValueKeys> keys(std::max<std::size_t>(1, fields.size()));
    for (const std::size_t side : {0, 1}) {
        for (const RecordPart& part : splitRecord(side == 0 ? pair.left : pair.right, fields))
            keys[part.field][side] += inputKey(looseKey(part.value));
    }
    return keys;
}

/// The key of a pair that has the fields whose bits are set in `subset`. It depends neither on the
/// names and order of the fields, nor on the order of the records.
std::uint64_t keyOfFields(const std::vector<ValueKeys>& values, std::uint64_t subset = UINT64_MAX)
{
    ValueKeys records{};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if ((subset >> (i % 64) & 1) == 0)
            continue;
        records[0] += values[i][0];
        records[1] += values[i][1];
    }
    std::ranges::sort(records);
    return inputKey({reinterpret_cast<const char*>(records.data()), sizeof records});
}

} // namespace

PairHoldout::PairHoldout(const CrossEncoderJob& job, const Progress& progress)
    : m_job(job), m_inherited(inheritedInputs(Job::from(job), job.validation.empty(), progress))
{
}

void PairHoldout::add(const TextPair& pair)
{
    const std::vector<ValueKeys> values = valueKeysOf(pair, m_job.columns.fields);
    m_labels.push_back(pair.label);
    m_inputs.push_back(keyOfFields(values));
    m_sources.push_back(pair.sourceKey);
    if (m_inherited.empty())
        return;
    // An ancestor may have read other columns of this row, or a file with fewer columns.
    bool seen = m_inherited.contains(m_inputs.back()) || m_inherited.contains(pair.sourceKey);
    const std::uint64_t subsets = values.size() <= mostFieldsInSubsets ? 1U << values.size() : 0;
    for (std::uint64_t subset = 1; subset < subsets && !seen; ++subset)
        seen = m_inherited.contains(keyOfFields(values, subset));
    if (seen)
        m_seenByAncestors.push_back(m_inputs.back());
}

std::vector<bool> PairHoldout::draw() const
{
    if (!m_job.validation.empty())
        return std::vector<bool>(m_labels.size());
    const std::vector<std::int32_t> labels(m_labels.begin(), m_labels.end());
    SplitRows rows{labels};
    if (m_job.run.rules == DataRules::Current)
        rows.inputs = m_inputs;
    std::vector<bool> held = drawHoldout(rows, {m_job.validationFraction, m_job.run.seed},
                                         TrainedInputs(m_seenByAncestors))
                                 .held;
    std::array<bool, 2> holdsClass{};
    for (std::size_t row = 0; row < held.size(); ++row)
        holdsClass[labels[row]] = holdsClass[labels[row]] || held[row];
    if (!m_seenByAncestors.empty() && !(holdsClass[0] && holdsClass[1]))
        throw nothingUnseen(m_job.train, "data.validation");
    if (!holdsClass[0] && !holdsClass[1])
        throw InputError(msg("%1 has too few rows to set some aside for validation. Add rows, or "
                             "give data.validation.",
                             m_job.train),
                         "data.train");
    return held;
}

void PairHoldout::recordIn(PreparedJob& prepared, const std::vector<bool>& held)
{
    std::vector<std::uint64_t> keys;
    keys.reserve(2 * held.size());
    const auto take = [&](const auto& own) { // freed before the next, to keep the peak low
        for (std::size_t row = 0; row < held.size(); ++row) {
            if (!held[row])
                keys.push_back(own[row]);
        }
    };
    take(std::exchange(m_inputs, {}));
    take(std::exchange(m_sources, {}));
    recordTrainedInputs(prepared, std::move(keys), std::move(m_inherited));
}

} // namespace lathe
