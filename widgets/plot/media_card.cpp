#include "widgets/plot/media_card.h"

#include "stats/rebinning.h"
#include "widgets/common/theme.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

#include <cmath>

namespace lathe {
namespace {

constexpr std::size_t shownBins = 40;
constexpr std::size_t mostShownTextBytes = 1'000'000;
/// Larger images are scaled down as they are decoded.
constexpr int longestImageSide = 2048;

QImage decodedImage(const std::string& bytes)
{
    QBuffer buffer;
    buffer.setData(bytes.data(), static_cast<int>(bytes.size()));
    QImageReader reader(&buffer);
    // A log may come from anywhere, and an SVG can name other files.
    if (!QByteArrayList{"png", "jpeg", "gif"}.contains(reader.format()))
        return {};
    if (const QSize size = reader.size(); std::max(size.width(), size.height()) > longestImageSide)
        reader.setScaledSize(size.scaled(longestImageSide, longestImageSide, Qt::KeepAspectRatio)
                                 .expandedTo({1, 1}));
    return reader.read();
}

} // namespace

void ShownMedia::take(const ReadMedia::Found& found)
{
    step = found.step;
    text = fromStd(found.content.text.substr(0, mostShownTextBytes));
    edges = found.content.edges;
    counts = found.content.counts;
    for (const std::string& bytes : found.content.images) {
        if (images.emplace_back(decodedImage(bytes)).isNull())
            problem = MediaCard::tr("The image is damaged, too large, or no PNG, JPEG or GIF.");
    }
}

/// Paints images as large as they fit, in a grid.
class MediaCard::ImageGrid : public QWidget {
public:
    std::vector<QImage> images;

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        const int count = static_cast<int>(images.size());
        const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
        for (int i = 0; i < count; ++i) {
            const QSize cell(width() / columns, height() / ((count + columns - 1) / columns));
            QRect target({}, images[i].size().scaled(cell - QSize(4, 4), Qt::KeepAspectRatio));
            target.moveCenter(
                QRect({i % columns * cell.width(), i / columns * cell.height()}, cell).center());
            // A small image keeps its pixels, since smoothing would invent detail.
            painter.setRenderHint(QPainter::SmoothPixmapTransform,
                                  target.width() < images[i].width());
            painter.drawImage(target, images[i]);
        }
    }
};

MediaCard::MediaCard() : m_images(new ImageGrid)
{
    m_heading->setObjectName("mediaHeading");
    m_caption->setObjectName("mediaCaption");
    m_histogram->setObjectName("mediaHistogram");
    m_images->setAccessibleName(tr("Images"));
    setRole(m_histogram, "");
    for (QWidget* page : std::initializer_list<QWidget*>{m_images, m_text, m_histogram})
        m_content->addWidget(page);
    setRole(this, "card");
    setMinimumHeight(250);
    setLayout(makeColumn({m_heading, {m_content, 1}, m_caption}, 4));
    layout()->setContentsMargins(10, 8, 10, 8);
}

const std::vector<QImage>& MediaCard::images() const
{
    return m_images->images;
}

void MediaCard::showMedia(const ShownMedia& media, MediaKind kind, AxisRange range)
{
    QStringList heading{media.run, media.step ? tr("step %1").arg(*media.step) : QString()};
    heading.removeAll(QString());
    m_heading->setText(heading.join("  ·  "));
    const bool hasProblem = !media.problem.isEmpty();
    m_caption->setText(hasProblem                 ? media.problem
                       : kind == MediaKind::Image ? media.text.left(400)
                                                  : QString());
    m_caption->setVisible(!m_caption->text().isEmpty());
    m_content->setCurrentIndex(hasProblem ? 0 : static_cast<int>(kind));
    m_images->images = media.images;
    m_images->update();
    m_text->setPlainText(kind == MediaKind::Text ? media.text : QString());
    Curve bars{tr("count"), theme().seriesColour(media.colour)};
    if (!media.counts.empty())
        bars.y = inEqualBins(media.edges, media.counts, range.lower, range.upper, shownBins);
    for (std::size_t bin = 0; bin < bars.y.size(); ++bin)
        bars.x.push_back(
            std::lerp(range.lower, range.upper, (static_cast<double>(bin) + 0.5) / shownBins));
    m_histogram->setData({.xName = tr("value"), .curves = {bars}, .bars = true});
}

} // namespace lathe
