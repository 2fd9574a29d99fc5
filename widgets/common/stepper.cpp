#include "widgets/common/stepper.h"

namespace lathe {

Stepper::Stepper(const QString& name, const QString& spoken)
    : m_play(makeButton(tr("Play"), qPrintable("play" + name)))
{
    m_slider->setObjectName("slider" + name);
    m_slider->setAccessibleName(spoken);
    m_slider->setFixedWidth(220);
    m_play->setFixedWidth(68);
    QPushButton* back = makeButton("‹", qPrintable("previous" + name));
    QPushButton* forward = makeButton("›", qPrintable("next" + name));
    back->setAccessibleName(tr("Previous step"));
    forward->setAccessibleName(tr("Next step"));
    setLayout(makeRow({m_play, back, m_slider, forward}, 6));

    connect(m_slider, &QSlider::valueChanged, this, &Stepper::stepped);
    connect(m_slider, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
    for (const auto& [button, change] : {std::pair(back, -1), {forward, 1}}) {
        button->setAutoRepeat(true);
        connect(button, &QPushButton::clicked, this, [this, by = change] {
            setPlaying(false);
            m_slider->setValue(value() + by);
        });
    }
    connect(m_play, &QPushButton::clicked, this, [this] {
        if (!m_timer.isActive() && isAtEnd())
            m_slider->setValue(0);
        setPlaying(!m_timer.isActive());
    });
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_slider->setValue(value() + 1);
        setPlaying(!isAtEnd());
    });
}

void Stepper::setRange(int last, int value)
{
    const QSignalBlocker quiet(m_slider);
    m_slider->setMaximum(last);
    m_slider->setValue(value);
}

void Stepper::setPlaying(bool playing)
{
    m_play->setText(playing ? tr("Pause") : tr("Play"));
    if (playing)
        m_timer.start(300);
    else
        m_timer.stop();
}

} // namespace lathe
