#pragma once

#include "scheduler/run_summary.h"

#include <QComboBox>

namespace lathe {

/// Chooses which of a run's evaluated splits to show.
class SplitChoice : public QComboBox {
    Q_OBJECT

public:
    SplitChoice();

    /// Offers the validation split, after the test split if the run has a test result.
    void offerSplitsOf(const RunSummary& run);
    /// "test" or "validation".
    std::string split() const { return currentData().toString().toStdString(); }
};

} // namespace lathe
