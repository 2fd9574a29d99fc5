#include "widgets/shell/command_palette.h"

#include "base/strings.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QKeyEvent>

namespace lathe {

CommandPalette::CommandPalette(std::vector<Command> commands, const RunListModel* runs,
                               QWidget* parent)
    : QDialog(parent), m_commands(std::move(commands)), m_runs(runs)
{
    setWindowTitle(tr("Find a run or a command"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(560, 380);
    QLineEdit* line = makeFilter(windowTitle(), "paletteText");
    m_list->setObjectName("paletteMatches");
    m_list->setAccessibleName(tr("Runs and commands"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setLayout(makeColumn({line, {m_list, 1}}));
    layout()->setContentsMargins(12, 12, 12, 12);
    connect(line, &QLineEdit::textChanged, this, &CommandPalette::showMatches);
    connect(line, &QLineEdit::returnPressed, this, &CommandPalette::choose);
    connect(m_list, &QListWidget::itemClicked, this, &CommandPalette::choose);
    showMatches({});
}

void CommandPalette::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        m_list->setCurrentRow(
            std::max(0, std::min(m_list->count() - 1,
                                 m_list->currentRow() + (event->key() == Qt::Key_Up ? -1 : 1))));
    else
        QDialog::keyPressEvent(event);
}

void CommandPalette::showMatches(const QString& text)
{
    constexpr std::size_t mostRuns = 50;
    const QStringList words = text.split(' ', Qt::SkipEmptyParts);
    const auto matches = [&](const QString& title) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return title.contains(word, Qt::CaseInsensitive); });
    };
    m_list->clear();
    m_actions.clear();
    for (const auto& [title, keys, act] : m_commands) {
        if (!matches(title))
            continue;
        m_list->addItem(keys.isEmpty() ? title : title + "  ·  " + keys);
        m_actions.push_back(act);
    }
    std::vector<const RunSummary*> found;
    for (const RunSummary& run :
         m_runs != nullptr ? std::span(m_runs->runs()) : std::span<const RunSummary>()) {
        if (matches(fromStd(run.labels.name + " #" + run.id + " " + run.job + " " +
                            joined(run.labels.tags, " "))))
            found.push_back(&run);
    }
    std::ranges::sort(found, std::greater<>(), &RunSummary::created);
    found.resize(std::min(found.size(), mostRuns));
    for (const RunSummary* run : found) {
        new QListWidgetItem(dotOf(theme().seriesColour(run->labels.colour)),
                            m_runs->distinctName(*run) + "  ·  " + fromStd(run->job) + "  ·  " +
                                RunListModel::stateText(run->state),
                            m_list);
        m_actions.emplace_back([this, id = run->id] { emit runChosen(id); });
    }
    m_list->setCurrentRow(0);
}

void CommandPalette::choose()
{
    if (m_list->currentRow() < 0)
        return;
    hide(); // the command may open a dialog of its own
    m_actions.at(m_list->currentRow())();
    accept();
}

} // namespace lathe
