#include "widgets/checkpoints/tensors_tab.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>

namespace lathe {

TensorsTab::TensorsTab(std::shared_ptr<Workspace> workspace) : ArtifactTab(std::move(workspace))
{
    m_histogram->setObjectName("histogram");
    m_histogram->setFixedHeight(200);
    m_table->setTextElideMode(Qt::ElideLeft);
    setContent(makeColumn({makeRow({{m_summary, 2}, {m_filter, 1}}), {m_table, 1}, m_histogram}));
    connect(m_filter, &QLineEdit::textChanged, m_table, &ValueTable::setFilter);
    connect(m_table, &ValueTable::rowSelected, this, &TensorsTab::loadHistogram);
}

void TensorsTab::load()
{
    if (!m_artifact->tensorProblem.empty())
        return m_view->showHint(tr("The tensors cannot be listed"),
                                translated(m_artifact->tensorProblem));
    if (m_artifact->tensors.empty())
        return m_view->showHint(
            tr("No tensors"),
            tr("Drop a safetensors file or a model folder here to list its tensors."));
    m_view->showContent();
    std::uint64_t values = 0;
    std::uint64_t bytes = 0;
    for (const TensorInfo& tensor : m_artifact->tensors) {
        values += valueCount(tensor);
        bytes += tensor.bytes;
    }
    m_summary->setText(tr("Tensors: %L1  ·  elements: %L2  ·  %3")
                           .arg(m_artifact->tensors.size())
                           .arg(values)
                           .arg(fromStd(formatBytes(bytes))));
    fillTable({});
    if (!m_table->selectedRow())
        m_table->selectRow(0);
    loadHistogram();
    m_work.run(
        [workspace = m_workspace, path = m_artifact->weights](const Progress& progress) {
            return workspace->inspect(MeasureTensors{path}, progress);
        },
        [this](const std::vector<TensorStatistics>& statistics) {
            if (statistics.size() != m_artifact->tensors.size())
                return m_banner->say("warning", tr("The file has changed. Open it again."));
            fillTable(statistics);
            reportNonFinite(statistics);
        });
}

void TensorsTab::fillTable(const std::vector<TensorStatistics>& statistics)
{
    using Tone = Cell::Tone;
    CellRows rows;
    for (const TensorInfo& tensor : m_artifact->tensors) {
        std::vector<Cell>& row = rows.emplace_back();
        row = {tensor.name,
               {fromStd(formatShape(tensor.shape)), static_cast<double>(valueCount(tensor))},
               {tensor.type, Tone::Muted}};
        if (statistics.empty())
            continue;
        const TensorStatistics& own = statistics[rows.size() - 1];
        for (const double statistic : {own.mean, own.deviation, own.least, own.most})
            row.push_back(own.finite > 0 ? Cell::of(statistic) : Cell());
        QStringList faults;
        if (own.nans > 0)
            faults << tr("%L1 NaN").arg(own.nans);
        if (own.infinities > 0)
            faults << tr("%L1 Inf").arg(own.infinities);
        row[0].tone = own.isSound() ? Tone::Plain : Tone::Bad;
        row.emplace_back(own.isSound() ? tr("finite") : faults.join(", "),
                         static_cast<double>(own.nans + own.infinities),
                         own.isSound() ? Tone::Good : Tone::Bad);
    }
    m_table->setRows({tr("Tensor"), tr("Shape"), tr("Dtype"), tr("Mean"), tr("Std"), tr("Min"),
                      tr("Max"), tr("Values")},
                     std::move(rows));
}

void TensorsTab::reportNonFinite(const std::vector<TensorStatistics>& statistics)
{
    std::vector<std::string> names;
    for (std::size_t i = 0; i < statistics.size(); ++i) {
        if (!statistics[i].isSound())
            names.push_back(m_artifact->tensors[i].name);
    }
    m_banner->say("error",
                  names.empty()
                      ? QString()
                      : tr("Found NaN or infinity in %1.").arg(translated(quotedList(names))));
}

void TensorsTab::loadHistogram()
{
    m_counting.cancel();
    m_histogram->setData({.bars = true});
    const auto row = m_table->selectedRow();
    if (!row || *row >= m_artifact->tensors.size())
        return;
    const std::string name = m_artifact->tensors[*row].name;
    m_counting.run(
        [workspace = m_workspace, path = m_artifact->weights, name](const Progress& progress) {
            return workspace->inspect(CountHistogram{path, name}, progress);
        },
        [this, name](const Histogram& histogram) {
            m_histogram->setData({.xName = fromStd(name),
                                  .curves = {{fromStd(name), theme().seriesColour(0),
                                              histogram.middles, histogram.counts}},
                                  .bars = true});
        });
}

} // namespace lathe
