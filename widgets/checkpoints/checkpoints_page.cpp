#include "widgets/checkpoints/checkpoints_page.h"

#include "widgets/common/user_paths.h"
#include "widgets/workspaces/file_picker.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>

namespace lathe {

CheckpointsPage::CheckpointsPage(const std::shared_ptr<Workspace>& workspace, RunFeed* feed)
    : m_workspace(workspace), m_runs(feed->runs()), m_tree(new CheckpointTree(workspace)),
      m_one(new ArtifactView(workspace)), m_two(new ArtifactComparison(workspace))
{
    QPushButton* opener = makeButton(tr("Open"), "openArtifact");
    opener->setMenu(makeOpenMenu());
    m_either->addWidget(m_one);
    m_either->addWidget(m_two);
    m_splitter->addWidget(makeFrame(makeColumn(
        {makeRow({makeLabel(tr("Checkpoints"), "title"), nullptr, opener}),
         {m_tree, 1},
         makeParagraph(tr("Ctrl-click a second checkpoint to compare the two."), "muted")})));
    m_splitter->addWidget(makeFrame(makeColumn({m_banner, {m_view, 1}})));
    m_banner->follow(m_locating);
    setLayout(makeSplitPage(m_splitter, {380, 760}, "checkpoints/splitter"));
    setFocusProxy(m_tree);

    connect(feed, &RunFeed::changed, this, [this] {
        if (isVisible())
            showRuns();
    });
    connect(feed, &RunFeed::polled, this, [this] {
        if (isVisible())
            m_tree->refreshCheckpoints();
    });
    connect(m_tree, &CheckpointTree::choicesChanged, this, &CheckpointsPage::showChoices);
    connect(m_one, &ArtifactView::checkpointsChanged, m_tree, &CheckpointTree::reloadCheckpoints);
    connect(m_one, &ArtifactView::openRequested, this, &CheckpointsPage::open);
    connect(m_one, &ArtifactView::newRunRequested, this, &CheckpointsPage::newRunRequested);
    connect(m_one, &ArtifactView::resumed, this, &CheckpointsPage::resumed);
}

QMenu* CheckpointsPage::makeOpenMenu()
{
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& title, const std::function<QString()>& ask) {
        menu->addAction(title, this, [this, ask] {
            if (const QString location = ask().trimmed(); !location.isEmpty())
                open(location.toStdString());
        });
    };
    add(tr("Safetensors file or sidecar…"), [this] {
        return fromStd(
            askForPath(this, m_workspace,
                       {PathRequest::Kind::File, tr("Open a safetensors file or a sidecar")}));
    });
    add(tr("Model folder…"), [this] {
        return fromStd(
            askForPath(this, m_workspace, {PathRequest::Kind::Folder, tr("Open a model folder")}));
    });
    add(tr("Remote sidecar…"), [this] {
        return QInputDialog::getText(this, tr("Open a remote sidecar"),
                                     tr("URL of a model or a dataset (https:// or s3://)"));
    });
    return menu;
}

void CheckpointsPage::showEvent(QShowEvent* event)
{
    showRuns();
    QWidget::showEvent(event);
}

void CheckpointsPage::showRuns()
{
    m_tree->setRuns(m_runs);
    showChoices();
}

void CheckpointsPage::open(const std::string& given)
{
    m_banner->hide();
    m_locating.append(
        [workspace = m_workspace, given](const Progress& progress) {
            return locateGiven(*workspace, given, progress);
        },
        [this, given](const std::string& location) {
            m_one->forget();
            m_tree->addOpened(location, given);
        });
}

void CheckpointsPage::showChoices()
{
    std::vector<TreeChoice> choices = m_tree->choices();
    if (choices.size() != 2)
        m_compared = {};
    if (choices.empty())
        return m_view->showHint(
            tr("No checkpoint to show"),
            tr("A run saves its first checkpoint at its first validation. You can also drop a "
               "safetensors file, a model folder or a sidecar on this window."));
    if (choices.size() > 2)
        return m_view->showHint(tr("Too many checkpoints selected"),
                                tr("Select one to inspect it, or two to compare them."));
    m_view->showContent();
    m_either->setCurrentIndex(choices.size() == 1 ? 0 : 1);
    if (choices.size() == 1)
        return m_one->showChoice(choices[0], m_runs);
    if (choices[0].run == choices[1].run && choices[0].entry.step > choices[1].entry.step)
        std::swap(choices[0], choices[1]);
    if (const std::pair both(choices[0].location, choices[1].location);
        std::exchange(m_compared, both) != both)
        m_two->compare({choices[0].location, choices[0].title},
                       {choices[1].location, choices[1].title});
}

} // namespace lathe
