#include "merges/replay_audit.h"

#include "base/error.h"

namespace lathe {

void ReplayAudit::replay(const Pass& pass)
{
    m_mismatched = m_mismatched || m_recorded.empty() || m_recorded.front() != pass;
    if (m_mismatched)
        throw Error(msg("The gradient cache's replay of mini-batch %1 chose other merges than its "
                        "first pass, so no update was made. Resume with compute.deterministic, or "
                        "with compute.micro_batch set to 0.",
                        m_replayed + 1));
    m_recorded.pop_front();
    ++m_replayed;
}

void ReplayAudit::requireComplete() const
{
    if (m_mismatched || m_replayed == 0 || !m_recorded.empty())
        throw Error(
            msg("The gradient cache did not replay every mini-batch with the same merges."));
}

} // namespace lathe
