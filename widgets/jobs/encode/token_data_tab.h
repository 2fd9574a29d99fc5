#pragma once

#include "jobs/encode/encode_questions.h"
#include "widgets/common/chip_view.h"
#include "widgets/jobs/split_statistics_tab.h"

#include <QComboBox>
#include <QLineEdit>

namespace lathe {

/// An encode run's results: statistics by split, and a viewer for any stored sentence's tokens.
class TokenDataTab : public SplitStatisticsTab {
    Q_OBJECT

public:
    explicit TokenDataTab(std::shared_ptr<Workspace> workspace);

private:
    void showMore() override;
    void loadSentence();
    void showSentence(const StoredSentence& sentence);

    QComboBox* m_split = new QComboBox;
    QLineEdit* m_index = new QLineEdit("0");
    ChipView* m_chips = new ChipView("storedChips");
    QLabel* m_row = makeParagraph({}, "muted");
    Background m_reading;
};

} // namespace lathe
