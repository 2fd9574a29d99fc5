#include "widgets/tokenizers/file_tokens_tab.h"

#include "widgets/common/theme.h"
#include "widgets/common/user_paths.h"
#include "widgets/workspaces/file_picker.h"

#include <QEvent>
#include <QFileInfo>
#include <QHeaderView>

namespace lathe {

FileTokensTab::FileTokensTab(std::shared_ptr<Workspace> workspace)
    : m_workspace(std::move(workspace))
{
    styleTable(m_metrics, tr("Statistics of the file"), "fileStatistics");
    m_metrics->setSelectionMode(QAbstractItemView::NoSelection);
    m_metrics->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_histogram->setObjectName("lengthHistogram");
    QPushButton* first = makeButton(tr("Choose a file…"), "chooseFile");
    QPushButton* another = makeButton(tr("Another file…"), "anotherFile");
    m_view = new ContentOrHint(
        makeFrame(makeRow(
            {{makeColumn({makeRow({{m_name, 1}, another}), m_metrics}), 2}, {m_histogram, 3}}, 12)),
        {first});
    setLayout(makeTabColumn({m_banner, {m_view, 1}}));
    for (QPushButton* button : {first, another})
        connect(button, &QPushButton::clicked, this, &FileTokensTab::browse);
    connect(&m_counting, &Background::progressed, this, [this](const ProgressUpdate& update) {
        m_banner->showProgress(update, [this] { openFile({}); });
    });
    connect(&m_counting, &Background::failed, this, [this](const Failure& failure) {
        m_banner->hide();
        if (failure.choices.empty())
            return m_view->showHint(tr("The file cannot be read"), failure.message);
        m_view->showHint(tr("The file cannot be read"), m_path);
        m_banner->ask(failure, [this](const std::string& setting) {
            m_answers.push_back(setting);
            count();
        });
    });
    count();
}

void FileTokensTab::showTokenizers(std::vector<OpenedTokenizer> tokenizers)
{
    if (std::exchange(m_tokenizers, std::move(tokenizers)) != m_tokenizers)
        count();
}

void FileTokensTab::openFile(const QString& path)
{
    m_path = path;
    m_answers.clear();
    count();
}

void FileTokensTab::browse()
{
    const std::string path = askForPath(
        this, m_workspace, {PathRequest::Kind::File, tr("Open a text file"), m_path.toStdString()});
    if (!path.empty())
        openFile(fromStd(path));
}

void FileTokensTab::count()
{
    m_counting.cancel();
    m_counts.clear();
    m_banner->hide();
    if (m_path.isEmpty() || m_tokenizers.empty())
        return m_view->showHint(tr("Drop a text file here"),
                                tr("Its characters per token, lengths and byte fallback show how "
                                   "well a tokenizer suits it."));
    m_view->showHint(tr("Counting…"), m_path);
    m_counting.run(
        [workspace = m_workspace, locations = locationsOf(m_tokenizers),
         given = m_path.toStdString(), answers = m_answers](const Progress& progress) {
            const Path file = locateGiven(*workspace, given, progress);
            return workspace->inspect(CountFileTokens{locations, file, answers}, progress);
        },
        [this](const FileTokenCounts& counted) {
            m_counts = counted.counts;
            m_banner->hide();
            QString name = QFileInfo(m_path).fileName();
            if (!counted.column.empty())
                name = tr("Column “%1” of %2").arg(fromStd(counted.column), name);
            m_name->setText(tr("%L1 lines: %2").arg(m_counts[0].sentences).arg(name));
            showMetrics();
            showHistogram();
            m_view->showContent();
        });
}

QString FileTokensTab::nameOf(std::size_t tokenizer) const
{
    return m_counts.size() == 1 ? tr("Value")
           : tokenizer == 0     ? tr("Left (blue)")
                                : tr("Right (orange)");
}

void FileTokensTab::showMetrics()
{
    const QStringList names{
        tr("Characters per token"), tr("Byte fallback"),   tr("Unknown tokens"), tr("Tokens"),
        tr("Median length"),        tr("99th percentile"), tr("Longest")};
    m_metrics->setRowCount(static_cast<int>(names.size()));
    m_metrics->setColumnCount(static_cast<int>(m_counts.size()) + 1);
    const auto fill = [&](int column, const QString& heading, const QStringList& cells) {
        m_metrics->setHorizontalHeaderItem(column, new QTableWidgetItem(heading));
        for (int row = 0; row < cells.size(); ++row)
            m_metrics->setItem(row, column, new QTableWidgetItem(cells[row]));
    };
    fill(0, tr("Statistic"), names);
    for (int i = 0; i < std::ssize(m_counts); ++i) {
        const TokenCounts& counts = m_counts[i];
        const auto share = [&](std::int64_t count) {
            return tr("%L1%").arg(100 * counts.fractionOfTokens(count), 0, 'f', 2);
        };
        const auto whole = [](std::int64_t count) { return QString("%L1").arg(count); };
        fill(i + 1, nameOf(i),
             {QString("%L1").arg(counts.charactersPerToken(), 0, 'f', 2), share(counts.byteTokens),
              share(counts.unknownTokens), whole(counts.tokens), whole(counts.lengthPercentile(50)),
              whole(counts.lengthPercentile(99)), whole(counts.lengthPercentile(100))});
    }
}

void FileTokensTab::showHistogram()
{
    // A few very long lines must not squeeze all the others into one bar.
    std::int64_t usual = 1;
    for (const TokenCounts& counts : m_counts)
        usual = std::max(usual, counts.lengthPercentile(99));
    const std::int64_t width = usual / 60 + 1;
    const std::int64_t bars = usual / width + 2;
    PlotData plotted{
        .xName = tr("tokens per line (the last bar is %L1 or more)").arg((bars - 1) * width),
        .integerX = true,
        .bars = true};
    for (std::size_t i = 0; i < m_counts.size(); ++i) {
        std::vector<double> middles(bars);
        std::vector<double> counts(bars);
        for (std::int64_t bar = 0; bar < bars; ++bar)
            middles[bar] = static_cast<double>(bar * width) + static_cast<double>(width - 1) / 2;
        for (const auto& [length, count] : m_counts[i].lengths)
            counts[std::min(length / width, bars - 1)] += static_cast<double>(count);
        plotted.curves.push_back({nameOf(i), theme().seriesColour(i), middles, counts});
    }
    m_histogram->setData(std::move(plotted));
}

void FileTokensTab::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showHistogram();
    QWidget::changeEvent(event);
}

} // namespace lathe
