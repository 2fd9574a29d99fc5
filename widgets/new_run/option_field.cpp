#include "widgets/new_run/option_field.h"

#include "base/strings.h"

#include "base/numbers.h"
#include "options/command_words.h"
#include "widgets/workspaces/file_picker.h"
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QPointer>

namespace lathe {

using OptionKind = OptionInfo::Kind;

OptionField::OptionField(const OptionInfo& option, std::shared_ptr<Workspace> workspace)
    : m_option(option), m_workspace(std::move(workspace))
{
    QStringList choices;
    for (const std::string& choice : option.choices)
        choices << fromStd(choice);
    QWidget* editor = nullptr;
    // A flag whose default is automatic has three states, so it gets a text field, not a checkbox.
    if (option.kind == OptionKind::Flag && option.defaultValue.is_null())
        choices = {"true", "false"};
    if (option.kind == OptionKind::Flag && choices.isEmpty()) {
        editor = m_flag = new QCheckBox;
        connect(m_flag, &QCheckBox::clicked, this, &OptionField::edited);
    } else if (option.kind == OptionKind::Choice) {
        editor = m_choice = new QComboBox;
        m_choice->addItems(choices);
        connect(m_choice, &QComboBox::activated, this, &OptionField::edited);
    } else if (option.kind == OptionKind::NamedFiles || option.kind == OptionKind::Parameters) {
        editor = m_lines = new QPlainTextEdit;
        m_lines->setPlaceholderText(option.kind == OptionKind::NamedFiles
                                        ? tr("name: path, one per line")
                                        : tr("name: value, one per line"));
        m_lines->setTabChangesFocus(true);
        m_lines->setAcceptDrops(false); // the main window handles dropped files
        m_lines->setFixedHeight(104);
        connect(m_lines, &QPlainTextEdit::textChanged, this, &OptionField::edited);
    } else {
        editor = m_line = new QLineEdit;
        connect(m_line, &QLineEdit::textEdited, this, &OptionField::edited);
        connect(m_line, &QLineEdit::returnPressed, this, &OptionField::editFinished);
        showFallback(option.defaultValue);
    }
    if (m_line != nullptr && !choices.isEmpty()) {
        auto* completer = new QCompleter(choices, this);
        completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
        m_line->setCompleter(completer);
        connect(completer, qOverload<const QString&>(&QCompleter::activated), this,
                &OptionField::takeChoice, Qt::QueuedConnection);
    }
    editor->setObjectName(fromStd(option.key));
    editor->setAccessibleName(translated(option.label));
    editor->setAccessibleDescription(translated(option.help));
    setToolTip(plainTooltip(fromStd(option.key) + "\n" + translated(option.help)));
    setFocusProxy(editor);

    QBoxLayout* row = makeRow({{editor, 1}}, 4);
    if (option.kind == OptionKind::NamedFiles) {
        QPushButton* button = makeButton(tr("Add…"), "addFiles");
        connect(button, &QPushButton::clicked, this, &OptionField::addFiles);
        row->addWidget(button, 0, Qt::AlignTop);
    } else if (option.isPythonEnvironment) {
        row->addWidget(m_environments = new EnvironmentButton(m_workspace));
        connect(m_environments, &EnvironmentButton::chosen, this, [this](const QString& folder) {
            m_line->setText(folder);
            takeChoice();
        });
    } else if (option.isVerbatim() && option.kind != OptionKind::Text) {
        QPushButton* button = makeButton(tr("Browse…"), "browse");
        connect(button, &QPushButton::clicked, this, &OptionField::browse);
        row->addWidget(button);
    }
    m_problem->setObjectName(fromStd(option.key + ":problem"));
    m_problem->hide();
    setLayout(makeColumn({row, m_problem}, 2));
}

QString OptionField::textFor(const Json& value) const
{
    if (value.is_null() || m_option.isVerbatim() || m_option.kind == OptionKind::Choice)
        return value.is_string() ? fromStd(value) : QString();
    if (m_option.kind == OptionKind::Command)
        return fromStd(commandLine(value));
    const auto inside = [](const Json& each) {
        const QString text = fromStd(dumpYamlInline(each)).trimmed();
        return each.is_structured() ? text.mid(1, text.size() - 2) : text;
    };
    if (!value.is_object())
        return inside(value);
    QStringList lines;
    for (const auto& [name, entry] : value.items())
        lines << (m_option.kind == OptionKind::Parameters && parseNumber(entry.get<std::string>())
                      ? fromStd(name + ": " + entry.get<std::string>())
                      : inside(Json{{name, entry}}));
    return lines.join('\n');
}

void OptionField::showValue(const Job& job)
{
    const QSignalBlocker quiet(m_lines);
    if (m_lines != nullptr)
        m_lines->setPlainText(textFor(job.value(m_option.key)));
    else if (m_flag != nullptr)
        m_flag->setChecked(job.value(m_option.key));
    else if (m_choice != nullptr)
        m_choice->setCurrentText(textFor(job.value(m_option.key)));
    else
        m_line->setText(textFor(job.givenValues().value(m_option.key, Json())));
}

void OptionField::showFallback(const Json& value)
{
    if (m_line == nullptr)
        return;

    m_line->setPlaceholderText(m_option.isRequired   ? tr("required")
                               : !value.is_null()    ? textFor(value)
                               : m_option.isOptional ? tr("optional")
                                                     : tr("automatic"));
}

void OptionField::setProject(const std::string& directory)
{
    if (m_environments != nullptr)
        m_environments->setProject(directory);
}

void OptionField::showProblem(const QString& message)
{
    m_problem->setText(message);
    m_problem->setVisible(!message.isEmpty());
}

void OptionField::applyTo(Job& job, const Path& base) const
{
    if (m_option.kind == OptionKind::Parameters)
        return job.apply(m_option.key + "=" + m_lines->toPlainText().toStdString(), base);
    if (m_lines != nullptr) {
        Json files = Json::array();
        for (const QString& line : m_lines->toPlainText().split('\n')) {
            if (!line.trimmed().isEmpty())
                files.push_back(parseYaml(line.toStdString(), inQuotes(line.toStdString())).value);
        }
        return job.set(m_option.key, files, base);
    }
    if (m_line == nullptr) {
        const Json value = m_flag != nullptr ? Json(m_flag->isChecked())
                                             : Json(m_choice->currentText().toStdString());
        job.set(m_option.key, value == m_option.defaultValue ? Json() : value, base);
        return;
    }
    const std::string text = m_line->text().trimmed().toStdString();
    if (m_option.isVerbatim() || m_option.kind == OptionKind::Command)
        job.set(m_option.key, text, base);
    else
        job.apply(m_option.key + "=" + (m_option.takesList() ? "[" + text + "]" : text), base);
}

void OptionField::takeChoice()
{
    emit edited();
    emit editFinished();
}

// The form may be rebuilt while a dialog is open, so the dialog belongs to the window.
void OptionField::browse()
{
    const QPointer field(this);
    const std::string path = askForPath(
        window(), m_workspace,
        {m_option.kind == OptionKind::File ? PathRequest::Kind::File : PathRequest::Kind::Folder,
         translated(m_option.label), textOf(m_line)});
    if (path.empty() || field.isNull())
        return;
    m_line->setText(fromStd(path));
    takeChoice();
}

void OptionField::addFiles()
{
    const QPointer field(this);
    const std::vector<std::string> files =
        askForPaths(window(), m_workspace, {PathRequest::Kind::Files, translated(m_option.label)});
    if (files.empty() || field.isNull())
        return;
    for (const std::string& file : files)
        m_lines->appendPlainText(fromStd(dumpYamlInline(file)).trimmed());
    emit editFinished();
}

} // namespace lathe
