#pragma once

#include "widgets/common/notices.h"
#include "workspace/api/workspace.h"

#include <QComboBox>
#include <QTableWidget>

namespace lathe {

/// A preview of a job's data file, with a drop-down above each column to choose its role. A
/// second table is shown below it, and its columns are among the roles.
class ColumnMapper : public QWidget {
    Q_OBJECT

public:
    ColumnMapper();

    void showPreview(const DataPreview& preview);
    void showHint(const QString& title, const QString& advice);
    /// Sets the drop-downs from the job's column options.
    void showRoles(const Job& job);
    /// Sets the job's column options from the drop-downs.
    void applyTo(Job& job) const;

signals:
    void edited();

private:
    bool refersTo(const Json& reference, int column) const;
    /// Whether the job has that column in the role's option, with the role's partner if it has one.
    bool hasRole(const Job& job, int column, const DataForm::Role& role) const;
    void applyPartnersTo(Job& job) const;
    Json referenceTo(int column) const;
    void showSecondTable(const TablePreview& table);
    void takeChoice(const QComboBox* chosen);
    void addColumn(int column);
    Json referencesTo(int role) const;
    bool takesSeveral(const std::string& key) const;

    QLabel* m_layoutText = new ElidedLabel("muted");
    QTableWidget* m_table = new QTableWidget;
    QLabel* m_secondLayoutText = new ElidedLabel("muted");
    QTableWidget* m_secondTable = new QTableWidget;
    ContentOrHint* m_view;
    TablePreview m_preview;
    std::vector<DataForm::Role> m_roles;
    std::vector<std::string> m_secondNames; ///< of the second table's columns
    std::string m_secondKey;
    std::vector<int> m_columns; ///< the shown columns; a wide table omits its middle ones
    Job m_shown;                ///< the job whose roles the drop-downs show
    std::vector<QComboBox*> m_choices;
};

} // namespace lathe
