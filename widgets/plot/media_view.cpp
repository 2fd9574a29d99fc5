#include "widgets/plot/media_view.h"

#include "workspace/api/workspace.h"

#include <set>

namespace lathe {
namespace {

ShownMedia mediaOfRun(const PlacedRun& placed, const MediaTag& tag, std::int64_t step,
                      const Progress& progress)
{
    ShownMedia media{fromStd(placed.run.labels.name), placed.run.labels.colour};
    try {
        if (const auto found =
                placed.workspace->inspect(ReadMedia{placed.run.id, tag, step}, progress))
            media.take(*found);
        else
            media.problem = MediaView::tr("This run has logged nothing here up to this step.");
    } catch (const InputError& error) {
        media.problem = translated(error.message());
    }
    return media;
}

AxisRange rangeOfHistograms(const std::vector<ShownMedia>& media)
{
    std::vector<double> edges;
    for (const ShownMedia& each : media)
        edges.insert(edges.end(), each.edges.begin(), each.edges.end());
    return rangeAround(edges, false, 0);
}

} // namespace

MediaView::MediaView()
{
    m_tag->setObjectName("mediaTag");
    m_tag->setAccessibleName(tr("Tag"));
    m_tag->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_tag->setMinimumContentsLength(12);
    m_step->setObjectName("mediaStep");
    m_step->setMinimumWidth(80);
    m_grid->setSpacing(8);
    m_view = new ContentOrHint(makeFrame(makeColumn({makeRow({{m_tag, 1}, m_stepper, m_step}),
                                                     m_remark,
                                                     {makeScrollArea(makeFrame(m_grid)), 1}})));
    m_view->showHint({}, {});
    setLayout(makeColumn({m_view}));
    connect(m_tag, &QComboBox::activated, this,
            [this](int row) { loadIndex(m_index.tags.at(row)); });
    connect(m_stepper, &Stepper::stepped, this, &MediaView::loadStep);
    for (Background* work : {&m_indexing, &m_loading}) {
        connect(work, &Background::failed, this, [this](const Failure& failure) {
            m_index.counts.clear(); // so that the next look shows it again
            m_view->showHint(tr("This cannot be shown"), failure.message);
        });
    }
}

bool MediaView::suits(const RunSummary& run)
{
    return run.imported || (run.type() != nullptr && run.type()->runsUserProgram);
}

void MediaView::showRuns(std::vector<PlacedRun> runs)
{
    m_remark->setVisible(runs.size() > mostRuns);
    runs.resize(std::min(runs.size(), mostRuns));
    const auto idOf = [](const PlacedRun& placed) {
        return std::pair(placed.workspace.get(), placed.run.id);
    };
    const bool areOthers = !std::ranges::equal(runs, m_runs, {}, idOf, idOf);
    m_runs = std::move(runs);
    if (areOthers) {
        m_loading.cancel();
        m_index.counts.clear();
        m_view->showHint({}, {});
    }
    if (!m_runs.empty() && (areOthers || !m_indexing.isBusy()))
        loadIndex(m_index.chosen);
}

MediaView::Index MediaView::indexOf(const std::vector<PlacedRun>& runs, const MediaTag& wanted,
                                    const Progress& progress)
{
    std::set<MediaTag> tags;
    std::set<std::int64_t> steps;
    Index index{.chosen = wanted};
    for (const PlacedRun& placed : runs) {
        const ListMedia::Answer own =
            placed.workspace->inspect(ListMedia{placed.run.id, wanted}, progress);
        tags.insert(own.tags.begin(), own.tags.end());
        steps.insert(own.steps.begin(), own.steps.end());
        index.counts.push_back(own.steps.size());
    }
    index.tags.assign(tags.begin(), tags.end());
    index.steps.assign(steps.begin(), steps.end());
    std::ranges::stable_sort(index.tags, {}, &MediaTag::kind);
    return tags.empty() || tags.contains(wanted) ? index
                                                 : indexOf(runs, index.tags.front(), progress);
}

void MediaView::loadIndex(const MediaTag& wanted)
{
    m_indexing.run([runs = m_runs,
                    wanted](const Progress& progress) { return indexOf(runs, wanted, progress); },
                   [this](const Index& index) { showIndex(index); });
}

void MediaView::showIndex(const Index& index)
{
    if (index == m_index)
        return;
    const Index before = std::exchange(m_index, index);
    if (index.steps.empty())
        return m_view->showHint(tr("No images, text or histograms"),
                                tr("Those that a script logs for TensorBoard, MLflow or Weights & "
                                   "Biases appear here."));
    if (before.tags != index.tags) {
        const std::array kinds{tr("images"), tr("text"), tr("histogram")};
        m_tag->clear();
        for (const MediaTag& tag : index.tags)
            m_tag->addItem(fromStd(tag.name) + "  ·  " +
                           kinds.at(static_cast<std::size_t>(tag.kind)));
    }
    m_tag->setCurrentIndex(
        static_cast<int>(std::ranges::find(index.tags, index.chosen) - index.tags.begin()));
    const std::int64_t step = m_stepper->isAtEnd() || before.steps.empty()
                                  ? INT64_MAX
                                  : before.steps.at(m_stepper->value());
    const auto last = static_cast<int>(index.steps.size()) - 1;
    m_stepper->setRange(
        last, std::min(last, static_cast<int>(std::ranges::lower_bound(index.steps, step) -
                                              index.steps.begin())));
    // A run that grows must not reload, and so scroll, an earlier step that is being read.
    if (m_stepper->isAtEnd() || before.chosen != index.chosen || before.counts.empty())
        loadStep();
}

void MediaView::loadStep()
{
    if (m_index.steps.empty())
        return;
    const std::int64_t step = m_index.steps.at(m_stepper->value());
    m_step->setText(tr("step %1").arg(step));
    m_loading.run(
        [runs = m_runs, tag = m_index.chosen, step](const Progress& progress) {
            std::vector<ShownMedia> media;
            media.reserve(runs.size());
            for (const PlacedRun& placed : runs)
                media.push_back(mediaOfRun(placed, tag, step, progress));
            if (media.size() == 1)
                media.front().run.clear();
            return media;
        },
        [this](const std::vector<ShownMedia>& media) { showCards(media); });
}

void MediaView::showCards(const std::vector<ShownMedia>& media)
{
    const int columns = media.size() == 1 ? 1 : media.size() == 3 || media.size() > 4 ? 3 : 2;
    if (m_cards.size() != media.size()) {
        qDeleteAll(std::exchange(m_cards, {}));
        for (int i = 0; i < std::ssize(media); ++i) {
            m_grid->addWidget(m_cards.emplace_back(new MediaCard), i / columns, i % columns);
            m_cards.back()->setObjectName("mediaCard" + QString::number(i));
        }
        for (int column = 0; column < 3; ++column)
            m_grid->setColumnStretch(column, column < columns ? 1 : 0);
    }
    const AxisRange range = rangeOfHistograms(media);
    for (std::size_t i = 0; i < media.size(); ++i)
        m_cards[i]->showMedia(media[i], m_index.chosen.kind, range);
    m_view->showContent();
}

} // namespace lathe
