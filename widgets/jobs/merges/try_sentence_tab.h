#pragma once

#include "jobs/merges/merges_questions.h"
#include "widgets/common/chip_view.h"
#include "widgets/runs/run_tab.h"

#include <QLineEdit>
#include <QTableWidget>

namespace lathe {

/// Finds the translations that are nearest to a sentence as it is typed.
class TrySentenceTab : public RunTab {
    Q_OBJECT

public:
    explicit TrySentenceTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override { m_asked.reset(); }
    void refresh() override;
    void showAnswer(const NearestAnswer& answer);

    QLineEdit* m_sentence = new QLineEdit;
    ChipView* m_chips = new ChipView("mergedChips");
    QLabel* m_facts = makeParagraph({}, "muted");
    QTableWidget* m_neighbours = new QTableWidget;
    std::optional<std::tuple<QString, std::int64_t, RunState>> m_asked; ///< the last query's inputs
};

} // namespace lathe
