#pragma once

#include "widgets/common/controls.h"
#include "workspace/api/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace lathe {

/// The form for what an NLA sidecar is verified against: tokenizer, prompt data, role and so on.
class NlaForm : public QWidget {
    Q_OBJECT

public:
    explicit NlaForm(const Workspace& workspace);

    /// The form's values, with given paths. The caller fills in NlaRequest::source.
    NlaRequest request() const;

signals:
    void changed();

private:
    QLineEdit* m_tokenizer = makeLine(tr("Tokenizer"), "nlaTokenizer", tr("a path or a hub name"));
    QLineEdit* m_data = makeLine(tr("Prompt data"), "nlaData", tr("a Parquet file"));
    QLineEdit* m_scale = makeLine(tr("Injection scale"), "nlaScale", tr("from sidecar"));
    QComboBox* m_role = new QComboBox;
    QCheckBox* m_rollouts = new QCheckBox(tr("Rollouts"));
    QCheckBox* m_cacheOff = new QCheckBox(tr("Prefix cache off"));
};

/// Asks for the folder, as a given path, and the lineage of a new model sidecar. Empty when the
/// user cancels.
std::optional<std::pair<Path, NlaLineage>>
askForLineage(QWidget* parent, const std::shared_ptr<Workspace>& workspace);

} // namespace lathe
