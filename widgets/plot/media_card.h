#pragma once

#include "widgets/common/controls.h"
#include "widgets/plot/plot.h"
#include "workspace/api/run_questions.h"

#include <QStackedLayout>

namespace lathe {

/// What one run has logged at a step, decoded off the GUI thread.
struct ShownMedia {
    QString run; ///< its name; "" where only one run is shown
    std::int64_t colour = 0;
    std::optional<std::int64_t> step;
    QString problem; ///< shown in place of the content
    std::vector<QImage> images;
    QString text;
    std::vector<double> edges;
    std::vector<double> counts;

    void take(const ReadMedia::Found& found);
};

/// Shows one run's images, text or histogram, below its name and step.
class MediaCard : public QFrame {
    Q_OBJECT

public:
    MediaCard();

    /// `range` is that of all the histograms that stand side by side.
    void showMedia(const ShownMedia& media, MediaKind kind, AxisRange range);
    const std::vector<QImage>& images() const;

private:
    class ImageGrid;

    QLabel* m_heading = new ElidedLabel("heading");
    QLabel* m_caption = makeParagraph({}, "muted");
    ImageGrid* m_images;
    QPlainTextEdit* m_text = makeCodeView(tr("Text"), "mediaText");
    Plot* m_histogram = new Plot({});
    QStackedLayout* m_content = new QStackedLayout;
};

} // namespace lathe
