#pragma once

#include "widgets/common/controls.h"
#include "widgets/new_run/environment_button.h"
#include "workspace/api/workspace.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace lathe {

/// The editor of one option, with its error message below it.
class OptionField : public QWidget {
    Q_OBJECT

public:
    OptionField(const OptionInfo& option, std::shared_ptr<Workspace> workspace);

    const OptionInfo& option() const { return m_option; }

    void showValue(const Job& job);
    /// Shows, as the placeholder, the value that the option takes when it is left empty.
    void showFallback(const Json& value);
    /// Tells a field that offers Python environments where the project is.
    void setProject(const std::string& directory);
    /// Shows an error below the editor; "" hides it.
    void showProblem(const QString& message);
    /// Sets the option in `job` from the editor. Throws InputError for an invalid value.
    void applyTo(Job& job, const Path& base) const;

signals:
    void edited();
    /// Enter was pressed, or a path was picked.
    void editFinished();

private:
    QString textFor(const Json& value) const;
    void takeChoice();
    void browse();
    void addFiles();

    const OptionInfo& m_option;
    std::shared_ptr<Workspace> m_workspace;
    QCheckBox* m_flag = nullptr;
    QComboBox* m_choice = nullptr;
    QLineEdit* m_line = nullptr;
    QPlainTextEdit* m_lines = nullptr; ///< for named files and parameters, one per line
    EnvironmentButton* m_environments = nullptr;
    QLabel* m_problem = makeParagraph({}, "problem");
};

} // namespace lathe
