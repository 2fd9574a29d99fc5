#include "widgets/compare/comparison_table.h"

#include "compare/seed_groups.h"
#include "widgets/common/table_copy.h"
#include "widgets/common/theme.h"

namespace lathe {
namespace {

Cell cellOfMetric(const MetricRow& metric, std::size_t column, const QString& text)
{
    return {text + (metric.wins(column) ? bestMark : ""),
            metric.values[column].value_or(std::nan("")),
            metric.wins(column) ? Cell::Tone::Good : Cell::Tone::Plain};
}

Cell cellOfOption(const OptionDifference& option, std::size_t run)
{
    const Json& value = option.values[run];
    return value.is_number() ? Cell(fromStd(option.textOf(run)), value.get<double>())
                             : Cell(option.textOf(run));
}

} // namespace

ComparisonTable::ComparisonTable(Kind kind)
    : m_kind(kind), m_table(kind == Kind::Metrics
                                ? new ValueTable(tr("Metrics"), "comparedMetrics", {})
                                : new ValueTable(tr("Options that differ"), "comparedOptions", {})),
      m_filter(makeFilter(tr("Keep names with any of these words"), "comparedFilter"))
{
    m_groups->setObjectName("seedStatistics");
    m_groups->setChecked(true);
    setLayout(makeColumn(
        {makeRow({{m_filter, 1}, m_groups, makeCopyButton(m_table)}, 12), {m_table, 1}}));
    m_groups->hide();
    connect(m_filter, &QLineEdit::textChanged, this, &ComparisonTable::refresh);
    connect(m_groups, &QCheckBox::toggled, this, &ComparisonTable::refresh);
}

void ComparisonTable::showRuns(std::shared_ptr<const ComparedCurves> compared)
{
    m_compared = std::move(compared);
    refresh();
}

void ComparisonTable::refresh()
{
    if (!m_compared)
        return;
    const std::vector<RunSummary> runs = m_compared->summaries();
    std::vector<Cell> heads;
    std::vector<Line> lines;
    const auto addHead = [&](const std::string& name, const RunSummary& run) {
        heads.emplace_back(name).swatch = theme().seriesColour(run.labels.colour);
    };
    const auto addLine = [&](const QString& title, const auto& cellOf) {
        lines.push_back({title});
        for (std::size_t column = 0; column < heads.size(); ++column)
            lines.back().cells.push_back(cellOf(column));
    };
    const GroupedMetrics grouped(runs, m_compared->metrics);
    m_groups->setVisible(m_kind == Kind::Metrics && grouped.groups.size() < runs.size());
    if (!m_groups->isHidden() && m_groups->isChecked()) {
        for (const std::vector<std::size_t>& group : grouped.groups)
            addHead(grouped.names[heads.size()], runs[group.front()]);
        for (const GroupedMetrics::Row& row : grouped.rows)
            addLine(translated(row.means.name), [&](std::size_t group) {
                return cellOfMetric(row.means, group, fromStd(row.texts[group]));
            });
        return fill(heads, std::move(lines));
    }
    for (const RunSummary& run : runs)
        addHead(run.labels.name, run);
    if (m_kind == Kind::Metrics) {
        for (const MetricRow& metric : m_compared->metrics)
            addLine(translated(metric.name), [&](std::size_t run) {
                return cellOfMetric(metric, run, translated(metric.textOf(run)));
            });
    } else {
        for (const OptionDifference& option : m_compared->options)
            addLine(fromStd(option.key),
                    [&](std::size_t run) { return cellOfOption(option, run); });
    }
    fill(heads, std::move(lines));
}

void ComparisonTable::fill(const std::vector<Cell>& heads, std::vector<Line> lines)
{
    const QStringList words = m_filter->text().split(' ', Qt::SkipEmptyParts);
    std::erase_if(lines, [&](const Line& line) {
        return !words.isEmpty() && std::ranges::none_of(words, [&](const QString& word) {
            return line.title.contains(word, Qt::CaseInsensitive);
        });
    });
    const bool sideBySide = heads.size() <= 4;
    QStringList titles{sideBySide ? QString() : tr("Run")};
    CellRows rows;
    for (const Cell& head : heads) {
        if (sideBySide)
            titles << head.text;
        else
            rows.push_back({head});
    }
    for (const auto& [title, cells] : lines) {
        if (sideBySide)
            rows.push_back({title});
        else
            titles << title;
        for (std::size_t i = 0; i < cells.size(); ++i)
            (sideBySide ? rows.back() : rows[i]).push_back(cells[i]);
    }
    m_table->setRows(titles, std::move(rows));
}

} // namespace lathe
