#include "widgets/common/picture_file.h"

#include "base/error.h"
#include "base/files.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImage>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace lathe {

void savePicture(const QString& file, QSize size, const std::function<void(QPaintDevice*)>& paint)
{
    constexpr int mostPixels = 14'400; // the largest page of a PDF
    if (size.width() > mostPixels || size.height() > mostPixels)
        throw InputError(
            msg("The picture would be %1 by %2 pixels, and may be at most %3 each way.",
                size.width(), size.height(), mostPixels));
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    const QString suffix = QFileInfo(file).suffix().toLower();
    if (suffix == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(QFileInfo(file).completeBaseName().toHtmlEscaped());
        svg.setDescription("Lathe");
        paint(&svg);
    } else if (suffix == "pdf") {
        QPdfWriter pdf(&bytes);
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(size, {}, QPageSize::ExactMatch));
        pdf.setPageMargins(QMarginsF());
        paint(&pdf);
    } else {
        QImage image(2 * size, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paint(&image);
        image.save(&bytes, "png");
    }
    replaceFile(file.toStdString(), bytes.data().toStdString());
}

} // namespace lathe
