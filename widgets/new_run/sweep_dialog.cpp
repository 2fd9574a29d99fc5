#include "widgets/new_run/sweep_dialog.h"

namespace lathe {

SweepDialog::SweepDialog(Job job, Path base, QWidget* parent)
    : QDialog(parent), m_job(std::move(job)), m_base(std::move(base))
{
    for (const OptionInfo& option : m_job.type().options) {
        if (option.kind == OptionInfo::Kind::Parameters) {
            const Json parameters = m_job.value(option.key);
            for (const auto& parameter : parameters.items())
                m_keys << fromStd(option.key + "." + parameter.key());
        } else if (option.key != "name") {
            m_keys << fromStd(option.key);
        }
    }
    m_keys.move(m_keys.indexOf("seed"), 0);
    m_samples->setObjectName("sweepSamples");
    m_samples->setAccessibleName(tr("Random samples"));
    m_samples->setRange(0, SweepRequest::mostRuns);
    m_samples->setSpecialValueText(tr("full grid"));
    m_samples->setSuffix(tr(" at random"));
    m_halving->setObjectName("sweepHalving");
    m_halving->setToolTip(tr("Successive halving: the best third goes on after a ninth and after a "
                             "third of the training. A stopped run can be resumed."));
    m_goal->setObjectName("sweepGoal");
    m_goal->setAccessibleName(tr("Goal"));
    m_goal->addItem(tr("goal by its name"), "");
    m_goal->addItem(tr("lower is better"), "min");
    m_goal->addItem(tr("higher is better"), "max");
    for (QWidget* detail : std::initializer_list<QWidget*>{m_metric, m_goal}) {
        detail->setEnabled(false);
        connect(m_halving, &QCheckBox::toggled, detail, &QWidget::setEnabled);
    }
    QFrame* halving = makeFrame(makeRow({m_halving, {m_metric, 1}, m_goal}));
    if (!canBeHalved(m_job.type()))
        halving->hide();
    m_problem->setObjectName("sweepProblem");
    m_runs->setPlaceholderText(tr("The sweep's runs appear here."));
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    m_accept->setDefault(true);

    setWindowTitle(tr("Sweep"));
    resize(640, 480);
    setLayout(makeColumn(
        {makeParagraph(
             tr("Separate values with commas, or give an integer range as 1..5. Random search also "
                "takes uniform(0, 0.5) and log(1e-5, 1e-3), and runs each sample with every seed."),
             "muted"),
         m_rowsLayout,
         makeRow({makeLabel(tr("Trials"), "muted"), m_samples, nullptr}),
         halving,
         {m_runs, 1},
         m_problem,
         makeRow({nullptr, cancel, m_accept})},
        10));
    layout()->setContentsMargins(14, 14, 14, 14);
    connect(m_samples, &QSpinBox::valueChanged, this, &SweepDialog::preview);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_accept, &QPushButton::clicked, this, &QDialog::accept);
    addRow();
    m_rows.front().second->setFocus();
    preview();
}

void SweepDialog::addRow()
{
    const QString number = QString::number(m_rows.size());
    auto* key = new QComboBox;
    key->setObjectName("sweepKey" + number);
    key->setAccessibleName(tr("Option to vary"));
    key->addItems(m_keys);
    const auto isFree = [this](const QString& text) {
        return std::ranges::none_of(m_rows,
                                    [&](auto row) { return row.first->currentText() == text; });
    };
    for (const QString& likely : m_keys.filter("parameters.") +
                                     m_keys.filter("training.learning_rate") +
                                     QStringList{"seed"}) {
        if (isFree(likely)) {
            key->setCurrentText(likely);
            break;
        }
    }
    QLineEdit* values = makeLine(tr("Values to try"), "", tr("values"));
    values->setObjectName("sweepValues" + number);
    m_rowsLayout->addLayout(makeRow({key, {values, 1}}));
    if (!m_rows.empty())
        setTabOrder(m_rows.back().second, key);
    setTabOrder(key, values);
    m_rows.emplace_back(key, values);
    connect(key, &QComboBox::currentIndexChanged, this, &SweepDialog::preview);
    connect(values, &QLineEdit::textChanged, this, &SweepDialog::preview);
}

SweepRequest SweepDialog::request() const
{
    SweepRequest request{.samples = m_samples->value(),
                         .halving = m_halving->isChecked(),
                         .metric = textOf(m_metric),
                         .goal = m_goal->currentData().toString().toStdString()};
    for (const auto& [key, values] : m_rows) {
        if (!textOf(values).empty())
            request.variations.push_back(key->currentText().toStdString() + "=" + textOf(values));
    }
    return request;
}

void SweepDialog::preview()
{
    if (!textOf(m_rows.back().second).empty())
        addRow();
    QStringList lines;
    m_problem->clear();
    try {
        const SweepRequest asked = request();
        for (const auto& settings : asked.variations.empty()
                                        ? std::vector<std::vector<std::string>>()
                                        : sweepSettings(m_job, asked)) {
            Job job = m_job;
            for (const std::string& setting : settings)
                job.apply(setting, m_base);
            lines << fromStd(briefSettings(settings));
        }
    } catch (const std::exception& error) {
        lines.clear();
        m_problem->setText(translated(messageOf(error)));
    }
    m_problem->setVisible(!m_problem->text().isEmpty());
    m_runs->setPlainText(lines.join('\n'));
    m_accept->setEnabled(!lines.isEmpty());
    m_accept->setText(lines.size() < 2 ? tr("Add to queue")
                                       : tr("Queue %1 runs").arg(lines.size()));
}

} // namespace lathe
