#include "widgets/jobs/classifier/try_row_tab.h"

#include "base/strings.h"

#include <QCompleter>

namespace lathe {
namespace {

QLineEdit* makeValueEdit(const RowForm::Field& field)
{
    auto* edit = new QLineEdit;
    edit->setMaxLength(std::numeric_limits<int>::max());
    edit->setAccessibleName(fromStd(field.name));
    QStringList categories;
    for (const std::string& category : field.categories)
        categories << fromStd(category);
    edit->setPlaceholderText(!categories.isEmpty() ? categories.mid(0, 8).join(", ")
                             : field.overTime ? QObject::tr("numbers over time, such as 1, 2.5, 4")
                                              : QObject::tr("a number"));
    if (!categories.isEmpty())
        edit->setCompleter(new QCompleter(categories, edit));
    return edit;
}

/// The property that holds what was typed into either kind of edit.
const char* typedProperty(const QWidget* edit)
{
    return qobject_cast<const QLineEdit*>(edit) != nullptr ? "text" : "plainText";
}

constexpr std::size_t maxTypedFields = 2000;

} // namespace

TryRowTab::TryRowTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_verdict->setObjectName("classVerdict");
    m_origin->setObjectName("sampleOrigin");
    m_explanation->setObjectName("classExplanation");
    auto* bars = new QGridLayout;
    bars->setColumnStretch(0, 5);
    bars->setColumnStretch(1, 2);
    for (const Bar& bar : m_bars) {
        bar.meter->setRange(0, 1000);
        bar.meter->setTextVisible(false);
        const int row = bars->rowCount();
        bars->addWidget(bar.name, row, 0);
        bars->addWidget(bar.meter, row, 1);
        bars->addWidget(bar.value, row, 2);
    }
    QFrame* card = makeFrame(makeColumn({m_verdict, bars, m_explanation}), "card", 14);
    card->setFixedWidth(290);
    setContent(makeRow({{makeColumn({makeRow({m_next, {m_origin, 1}}), {m_area, 1}}), 1},
                        makeColumn({card, nullptr})},
                       12));
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(150);
    connect(&m_debounce, &QTimer::timeout, this, &TryRowTab::ask);
    connect(m_next, &QPushButton::clicked, this, &TryRowTab::takeSample);
    connect(&m_asking, &Background::failed, this,
            [this](const Failure& failure) { showAnswer({}, failure.message); });
}

void TryRowTab::clear()
{
    m_debounce.stop();
    m_asking.cancel();
    m_edits.clear();
    m_area->setWidget(new QWidget);
    m_askedAtBestStep = -1;
    m_hasForm = false;
}

void TryRowTab::refresh()
{
    if (m_hasForm) {
        if (!m_edits.empty() && m_askedAtBestStep != m_run.progress.bestStep)
            ask();
        return;
    }
    m_background.run([workspace = m_workspace,
                      id = m_run.id](const Progress&) { return workspace->ask(id, ReadRowForm()); },
                     [this](const RowForm& form) { buildFields(form); });
}

QWidget* TryRowTab::makeEdit(const RowForm::Field& field)
{
    const auto changed = [this] {
        m_origin->clear();
        m_debounce.start();
    };
    if (!field.isText) {
        QLineEdit* line = makeValueEdit(field);
        connect(line, &QLineEdit::textChanged, this, changed);
        return line;
    }
    auto* box = new QPlainTextEdit;
    box->setAccessibleName(fromStd(field.name));
    box->setPlaceholderText(tr("Type or paste a text"));
    box->setTabChangesFocus(true);
    box->setFixedHeight(8 * box->fontMetrics().lineSpacing());
    connect(box, &QPlainTextEdit::textChanged, this, changed);
    return box;
}

void TryRowTab::buildFields(const RowForm& form)
{
    m_hasForm = true;
    if (form.fields.size() > maxTypedFields) {
        m_view->showHint(tr("Too many columns to type"),
                         tr("Choose “Score a file with this model” in the run's menu."));
        return;
    }
    auto* grid = new QGridLayout;
    grid->setSpacing(6);
    grid->setColumnStretch(1, 1);
    for (int i = 0; i < std::ssize(form.fields); ++i) {
        QWidget* edit = m_edits.emplace_back(makeEdit(form.fields[i]));
        edit->setObjectName(QString("value%1").arg(i));
        grid->addWidget(makeLabel(fromStd(form.fields[i].name).left(28), "muted"), i, 0,
                        form.fields[i].isText ? Qt::AlignTop : Qt::Alignment());
        grid->addWidget(edit, i, 1);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    m_area->setWidget(makeFrame(grid));
    m_samples = form.samples;
    m_nextSample = 0;
    m_next->setVisible(!m_samples.empty());
    m_origin->clear();
    showAnswer({}, tr("Running the model…"));
    if (!m_samples.empty())
        takeSample();
    m_debounce.start();
    m_view->showContent();
}

void TryRowTab::takeSample()
{
    const RowForm::Sample& sample = m_samples[m_nextSample++ % m_samples.size()];
    for (std::size_t i = 0; i < m_edits.size(); ++i) {
        m_edits[i]->setProperty(typedProperty(m_edits[i]), fromStd(sample.cells.at(i)));
        if (auto* line = qobject_cast<QLineEdit*>(m_edits[i]))
            line->setCursorPosition(0);
    }
    m_origin->setText(
        tr("Row %1 is labelled %2").arg(QString::number(sample.row), fromStd(sample.label)));
}

void TryRowTab::ask()
{
    if (m_asking.isBusy()) {
        m_debounce.start();
        return;
    }
    m_askedAtBestStep = m_run.progress.bestStep;
    std::vector<std::string> cells(m_edits.size());
    std::ranges::transform(m_edits, cells.begin(), [](const QWidget* edit) {
        return edit->property(typedProperty(edit)).toString().toStdString();
    });
    if (std::ranges::all_of(cells, &std::string::empty)) {
        showAnswer({}, tr("Type values to see the predicted class."));
        return;
    }
    m_asking.run([workspace = m_workspace, id = m_run.id,
                  cells](const Progress&) { return workspace->ask(id, TryRow{cells}); },
                 [this](const RowAnswer& answer) {
                     showAnswer(answer, (tr("The weights are from step %1.").arg(answer.step) +
                                         " " + translated(sentences(answer.warnings)))
                                            .trimmed());
                 });
}

void TryRowTab::showAnswer(const RowAnswer& answer, const QString& explanation)
{
    m_explanation->setText(explanation);
    m_verdict->setVisible(!answer.classes.empty());
    if (!answer.classes.empty())
        m_verdict->setText(fromStd(answer.classes[0].first));
    for (std::size_t i = 0; i < m_bars.size(); ++i) {
        const Bar& bar = m_bars[i];
        for (QWidget* part : std::initializer_list<QWidget*>{bar.name, bar.meter, bar.value})
            part->setVisible(i < answer.classes.size());
        if (i >= answer.classes.size())
            continue;
        const auto& [name, probability] = answer.classes[i];
        bar.name->setText(fromStd(name));
        bar.name->setToolTip(plainTooltip(fromStd(name)));
        bar.meter->setAccessibleName(fromStd(name));
        bar.meter->setValue(qRound(probability * 1000));
        bar.value->setText(QString::number(probability, 'f', 3));
    }
}

} // namespace lathe
