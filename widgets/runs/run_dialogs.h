#pragma once

#include "scheduler/run_summary.h"
#include "workspace/api/label_change.h"

#include <QCoreApplication>
#include <QWidget>

namespace lathe {

/// The dialogs for organising runs. Each returns nothing when the user cancels.
class RunDialogs {
    Q_DECLARE_TR_FUNCTIONS(RunDialogs)

public:
    /// Edits one run's name, tags and note, or the tags that several runs share.
    static std::optional<LabelChange> askForLabels(QWidget* parent,
                                                   const std::vector<RunSummary>& runs);

    /// Shows a checklist of `offered`, with `chosen` first and checked. Returns the checked items.
    static std::optional<QStringList> askForChoices(QWidget* parent, const QString& title,
                                                    const QStringList& offered,
                                                    const QStringList& chosen);
};

} // namespace lathe
