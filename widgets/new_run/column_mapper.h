#pragma once

#include "widgets/common/notices.h"
#include "workspace/api/workspace.h"

#include <QComboBox>
#include <QTableWidget>

namespace lathe {

/// A preview of a job's data file, with a drop-down above each column to choose its role.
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
    void takeChoice(const QComboBox* chosen);
    void addColumn(int column);
    Json referencesTo(int role) const;
    bool takesSeveral(const std::string& key) const;

    QLabel* m_layoutText = new ElidedLabel("muted");
    QTableWidget* m_table = new QTableWidget;
    ContentOrHint* m_view;
    TablePreview m_preview;
    std::vector<DataForm::Role> m_roles;
    std::vector<int> m_columns; ///< the shown columns; a wide table omits its middle ones
    Job m_shown;                ///< the job whose roles the drop-downs show
    std::vector<QComboBox*> m_choices;
};

} // namespace lathe
