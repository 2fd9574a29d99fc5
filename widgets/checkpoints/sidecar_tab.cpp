#include "widgets/checkpoints/sidecar_tab.h"

#include "base/yaml/yaml.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QSplitter>

namespace lathe {
namespace {

void addBranches(QTreeWidgetItem* parent, const Json& tree)
{
    for (const auto& entry : tree.items()) {
        const Json& value = entry.value();
        const bool branches = !value.empty() && (value.is_object() ||
                                                 (value.is_array() && value.front().is_object()));
        auto* item = new QTreeWidgetItem(parent, {fromStd(entry.key()).left(200)});
        if (branches) {
            addBranches(item, value);
            continue;
        }
        const QString text =
            fromStd(value.is_string() ? value.get<std::string>() : dumpYamlInline(value))
                .left(2000);
        item->setText(1, text.simplified());
        item->setToolTip(1, plainTooltip(text));
    }
    parent->setExpanded(parent->childCount() <= 6 && parent->text(0) != "probes");
}

} // namespace

SidecarTab::SidecarTab(std::shared_ptr<Workspace> workspace) : ArtifactTab(std::move(workspace))
{
    m_tree->setObjectName("sidecarTree");
    m_tree->setAccessibleName(tr("Sidecar values"));
    m_tree->setHeaderLabels({tr("Key"), tr("Value")});
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->header()->resizeSection(0, 210);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    auto* halves = new QSplitter;
    halves->addWidget(m_tree);
    halves->addWidget(m_text);
    halves->setHandleWidth(8);
    halves->setSizes({540, 460});
    setContent(makeColumn({halves}));
}

void SidecarTab::load()
{
    m_banner->say("error", translated(m_artifact->sidecarProblem));
    if (!m_artifact->sidecar)
        return m_view->showHint(tr("No sidecar"),
                                tr("Lathe puts lathe_meta.yaml beside every model that it trains, "
                                   "and also reads nla_meta.yaml."));
    m_view->showContent();
    m_tree->clear();
    if (m_artifact->sidecarValues.is_structured())
        addBranches(m_tree->invisibleRootItem(), m_artifact->sidecarValues);
    m_text->setPlainText(fromStd(m_artifact->sidecar->text).left(1'000'000));
}

} // namespace lathe
