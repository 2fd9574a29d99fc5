#include "jobs/predict/input_metrics.h"

#include "base/strings.h"
#include "data/datasets/classification/windows.h"
#include "data/datasets/labels.h"
#include "data/tables/cells/cells.h"
#include "jobs/classifier/class_predictions.h"
#include "jobs/cross_encoder/pair_predictions.h"

#include <cmath>

namespace lathe {

std::optional<std::int32_t> InputMetrics::classOf(const std::string& cell)
{
    if (const auto known = m_classOfCell.find(cell); known != m_classOfCell.end())
        return known->second;
    if (m_input.classes.empty()) {
        const std::optional<bool> flag = parseFlag(cell);
        return flag              ? std::optional(*flag ? 1 : 0)
               : isMissing(cell) ? std::nullopt
                                 : std::optional(2);
    }
    // A column of ids or of free text must not fill the memory.
    if (m_names.size() > m_input.classes.size() + maxClasses)
        return static_cast<std::int32_t>(m_input.classes.size());
    const std::string name = plainLabel(cell, m_table.layout().decimal);
    std::optional<std::int32_t> index = Classes(m_input.classes).find(name);
    if (const auto same = std::ranges::find(m_names, categoryKey(name), categoryKey);
        !index && (same != m_names.end() || !isMissing(name))) {
        index = static_cast<std::int32_t>(same - m_names.begin());
        if (same == m_names.end())
            m_names.push_back(name);
    }
    return m_classOfCell[cell] = index;
}

void InputMetrics::add(const Record& row, const std::string& prediction, double score)
{
    const std::string& cell = row.cells.at(m_input.label.value());
    const std::optional<std::int32_t> label = classOf(cell);
    if (label >= std::max<std::ptrdiff_t>(2, std::ssize(m_input.classes)) &&
        m_firstStranger.empty())
        m_firstStranger =
            msg("%1: the model does not know the label %2.", m_table.placeOf(row), inQuotes(cell));
    if (prediction.empty())
        return;
    const auto named = std::ranges::find(m_input.classes, prediction);
    const auto predicted = static_cast<std::int32_t>(
        m_input.classes.empty() ? prediction == "1" : named - m_input.classes.begin());
    if (m_input.schema && m_input.schema->windows) {
        m_windowPredictions[row.row] = predicted;
    } else if (label) {
        ++m_counts[{*label, predicted}];
        m_pairLoss -= std::log(std::max(*label == 1 ? score : 1 - score, 1e-16));
    }
}

void InputMetrics::countWindows(const PredictJob& job, const Progress& progress)
{
    const ExampleSchema& schema = m_input.schema.value();
    ExampleSet rows = ExampleReader(job.exampleFile(), schema).read(allRows, progress);
    TableReader table(job.input, m_input.hints, progress);
    Record record;
    for (LabelledExample& example : rows.examples) {
        table.next(record);
        example.label = classOf(record.cells.at(m_input.label.value())).value_or(noLabel);
    }
    for (const LabelledExample& window : cutWindows(rows, schema.windows.value()).examples) {
        if (window.label != noLabel)
            ++m_counts[{window.label, m_windowPredictions.at(window.row)}];
    }
}

Json InputMetrics::pairMetrics() const
{
    const auto count = [&](std::int32_t label, std::int32_t prediction) {
        return m_counts.contains({label, prediction}) ? m_counts.at({label, prediction}) : 0;
    };
    Json metrics = toJson(Confusion{count(1, 1), count(0, 1), count(1, 0), count(0, 0)});
    metrics["loss"] =
        m_pairLoss / static_cast<double>(count(1, 1) + count(0, 1) + count(1, 0) + count(0, 0));
    return metrics;
}

Json InputMetrics::classMetrics() const
{
    ClassConfusion confusion(m_names.size());
    for (const auto& [cell, rows] : m_counts)
        confusion.add(cell.first, cell.second, rows);
    Json metrics = overallMetrics(confusion);
    metrics["classes"] = metricsByClass(confusion, m_names);
    return metrics;
}

void InputMetrics::addTo(Json& result, const PredictJob& job, const Progress& progress)
{
    if (!m_windowPredictions.empty())
        countWindows(job, progress);
    std::int64_t rows = 0;
    std::int64_t strangers = 0;
    for (const auto& [cell, count] : m_counts) {
        rows += count;
        strangers +=
            cell.first >= std::max<std::ptrdiff_t>(2, std::ssize(m_input.classes)) ? count : 0;
    }
    const bool isUsable = m_input.classes.empty() ? strangers == 0 : strangers * 2 <= rows;
    if (strangers > 0)
        result["warnings"].push_back(
            sentences({m_firstStranger, isUsable ? msg("Such rows count as mistakes.")
                                                 : msg("So there are no metrics.")})
                .english());
    if (rows == 0 || !isUsable)
        return;
    result["test"] = m_input.classes.empty() ? pairMetrics() : classMetrics();
    result["test"]["rows"] = rows;
}

} // namespace lathe
