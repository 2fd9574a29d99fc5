#include "widgets/common/run_feed.h"

namespace lathe {
namespace {

/// Leaves time to read and draw, so that a newly logged point shows within a second.
constexpr int pollMilliseconds = 700;

} // namespace

RunFeed::RunFeed(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    connect(&m_polling, &Background::failed, this, &RunFeed::failed);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (!m_polling.isBusy())
            reload();
    });
    m_timer.start(pollMilliseconds);
    reload();
}

void RunFeed::reload()
{
    m_polling.run(
        [workspace = m_workspace, cursor = m_cursor](const Progress&) {
            return std::make_shared<RunChanges>(workspace->changesSince(cursor));
        },
        [this](const std::shared_ptr<RunChanges>& changes) {
            const bool any = !m_complete || !changes->changed.empty() || !changes->removed.empty();
            m_cursor = changes->cursor;
            m_complete = m_complete || !changes->hasMore;
            if (changes->hasMore)
                reload();
            m_model->apply(std::move(changes->changed), changes->removed);
            if (any)
                emit changed();
            emit polled();
        });
}

} // namespace lathe
