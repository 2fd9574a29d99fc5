#pragma once

#include "widgets/common/background.h"
#include "widgets/common/notices.h"
#include "widgets/plot/plot.h"
#include "widgets/tokenizers/opened_tokenizer.h"

#include <QTableWidget>

namespace lathe {

/// Token statistics of a whole text file, for one tokenizer or two.
class FileTokensTab : public QWidget {
    Q_OBJECT

public:
    explicit FileTokensTab(std::shared_ptr<Workspace> workspace);

    void showTokenizers(std::vector<OpenedTokenizer> tokenizers);
    /// `path` is a given path; "" closes the file.
    void openFile(const QString& path);

protected:
    void changeEvent(QEvent* event) override;

private:
    void browse();
    void count();
    void showMetrics();
    void showHistogram();
    QString nameOf(std::size_t tokenizer) const;

    std::shared_ptr<Workspace> m_workspace;
    std::vector<OpenedTokenizer> m_tokenizers;
    QString m_path;
    std::vector<std::string> m_answers; ///< "key=value" for each question about the file
    std::vector<TokenCounts> m_counts;  ///< for each tokenizer
    Banner* m_banner = new Banner("fileBanner");
    QLabel* m_name = new ElidedLabel("heading");
    QTableWidget* m_metrics = new QTableWidget;
    Plot* m_histogram = new Plot(tr("Histogram of line lengths"));
    ContentOrHint* m_view = nullptr;
    Background m_counting;
};

} // namespace lathe
