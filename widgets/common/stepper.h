#pragma once

#include "widgets/common/controls.h"

#include <QSlider>
#include <QTimer>

namespace lathe {

/// A slider with Previous, Next and Play buttons.
class Stepper : public QWidget {
    Q_OBJECT

public:
    /// `name` is the suffix of its widgets' object names; `spoken` is the slider's accessible name.
    Stepper(const QString& name, const QString& spoken);

    int value() const { return m_slider->value(); }
    bool isAtEnd() const { return value() == m_slider->maximum(); }
    /// Sets the slider's maximum and value without emitting stepped().
    void setRange(int last, int value);
    void setPlaying(bool playing);

signals:
    void stepped();

private:
    QPushButton* m_play;
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QTimer m_timer;
};

} // namespace lathe
