#include "driver.h"

#include "widgets/plot/plot.h"

#include <QImage>
#include <QSignalSpy>
#include <QWheelEvent>

namespace lathe::test {

class PlotTest : public QObject {
    Q_OBJECT

private slots:
    void marksWhatTheAxisCannotShow()
    {
        Plot plot("loss");
        plot.show();
        PlotData data{
            .curves = {{"=a", Qt::blue, {1, 2, 3, 4, 5, 6}, {2, NAN, HUGE_VAL, -HUGE_VAL, 0, 4}}}};
        plot.setData(data);
        QTRY_COMPARE(plot.markedPoints(), 3);
        QVERIFY(plot.yRange().lower < 0 && plot.yRange().lower > -1);
        QVERIFY(plot.yRange().upper > 4 && plot.yRange().upper < 5);
        data.logarithmic = true;
        plot.setData(data);
        QTRY_COMPARE(plot.markedPoints(), 4);
        QVERIFY(plot.yRange().lower > 1 && plot.yRange().lower < 2);
        QVERIFY(data.toCsv().find("'=a") != std::string::npos);
        QVERIFY(data.toCsv().find(",3,inf\n") != std::string::npos);
    }

    void showsASinglePoint()
    {
        Plot plot("loss");
        plot.show();
        plot.setData({.curves = {{"a", Qt::blue, {70}, {30}}}});
        QTRY_VERIFY(plot.xRange().lower < 70 && plot.xRange().upper > 70);
        QVERIFY(plot.yRange().lower < 30 && plot.yRange().upper > 30);
    }

    void aSpikeOfOneStepIsPaintedAtEveryZoom()
    {
        constexpr int spike = 123'457;
        Curve curve{"a", Qt::red};
        for (int step = 0; step < 400'000; ++step) {
            curve.x.push_back(step);
            curve.y.push_back(step == spike ? 100 : step % 7);
        }
        Plot plot("loss");
        plot.resize(600, 400);
        plot.show();
        auto* canvas = plot.findChild<PlotCanvas*>();
        for (const double smoothing : {0.0, 0.9}) {
            for (const double span : {400'000, 77'777, 9000, 500, 20}) {
                QSignalSpy drawn(&plot, &Plot::drawn);
                plot.setData({.curves = {curve}, .smoothing = smoothing});
                canvas->setXRange({spike - span / 3, spike + 2 * span / 3});
                emit canvas->moved();
                QVERIFY(drawn.wait());
                QTest::qWait(10);
                const QImage image = canvas->grab().toImage();
                int reddish = 0;
                for (int x = 0; x < image.width(); ++x) {
                    const QColor pixel = image.pixelColor(x, image.height() / 6);
                    reddish += pixel.red() > pixel.blue() + 20 ? 1 : 0;
                }
                QVERIFY2(reddish > 0 && reddish < 16, qPrintable(QString::number(span)));
            }
        }
    }

    void zoomsDragsResetsAndExports()
    {
        Plot plot("loss");
        plot.resize(600, 400);
        plot.show();
        const PlotData data{.curves = {{"a", Qt::blue, {0, 50, 100}, {1, 7, 3}}}, .integerX = true};
        plot.setData(data);
        QTRY_VERIFY(plot.xRange().upper > 100);
        QTest::qWait(50);
        auto* canvas = plot.findChild<QWidget*>("canvas");
        const QPoint middle = canvas->rect().center();
        QWheelEvent wheel(middle, middle, {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(canvas, &wheel);
        const AxisRange zoomed = plot.xRange();
        QVERIFY(zoomed.lower > 0 && zoomed.upper < 100);

        QTest::mousePress(canvas, Qt::LeftButton, {}, middle);
        QTest::mouseMove(canvas, middle - QPoint(40, 0));
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, middle - QPoint(40, 0));
        plot.setData(data);
        QTest::qWait(50);
        QVERIFY(plot.xRange().lower > zoomed.lower);
        QCOMPARE(plot.findChild<QLabel*>("readout")->text(), "7 at 50");
        QTest::mouseDClick(canvas, Qt::LeftButton);
        QTRY_VERIFY(plot.xRange().lower < 0);

        const Scratch scratch;
        for (const char* name : {"a.png", "a.pdf", "a.csv"})
            plot.exportTo((scratch / name).c_str());
        QCOMPARE(QImage((scratch / "a.png").c_str()).width(), 1440);
        QVERIFY(readFile(scratch / "a.pdf").starts_with("%PDF"));
        QVERIFY(readFile(scratch / "a.csv").ends_with("a,0,1\na,50,7\na,100,3\n"));
    }
};

int runPlotTests()
{
    PlotTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "plot_test.moc"
