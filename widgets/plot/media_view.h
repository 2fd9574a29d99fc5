#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/stepper.h"
#include "widgets/plot/media_card.h"
#include "workspace/api/verdict_questions.h"

#include <QComboBox>
#include <QGridLayout>

namespace lathe {

/// The images, texts and histograms of some runs side by side, for one tag and one step at a time.
/// Only those are fetched.
class MediaView : public QWidget {
    Q_OBJECT

public:
    static constexpr std::size_t mostRuns = 12;

    MediaView();

    /// Call it again to look for new tags and steps. The slider follows them while it is at its
    /// end.
    void showRuns(std::vector<PlacedRun> runs);

    /// Whether a run can have media: Lathe's own jobs log none.
    static bool suits(const RunSummary& run);

private:
    /// What the runs have logged, all together.
    struct Index {
        std::vector<MediaTag> tags;
        MediaTag chosen;
        std::vector<std::int64_t> steps;
        std::vector<std::size_t> counts; ///< of each run's own steps

        bool operator==(const Index&) const = default;
    };

    static Index indexOf(const std::vector<PlacedRun>& runs, const MediaTag& wanted,
                         const Progress& progress);
    void loadIndex(const MediaTag& wanted);
    void showIndex(const Index& index);
    void loadStep();
    void showCards(const std::vector<ShownMedia>& media);

    std::vector<PlacedRun> m_runs;
    Index m_index;
    QComboBox* m_tag = new QComboBox;
    Stepper* m_stepper = new Stepper("Media", tr("Step"));
    QLabel* m_step = makeLabel({}, "muted");
    QLabel* m_remark = makeLabel(tr("The first %1 runs are shown.").arg(mostRuns), "muted");
    QGridLayout* m_grid = new QGridLayout;
    std::vector<MediaCard*> m_cards;
    ContentOrHint* m_view = nullptr;
    Background m_indexing;
    Background m_loading;
};

} // namespace lathe
