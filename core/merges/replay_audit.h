#pragma once

#include <cstdint>
#include <deque>
#include <vector>

namespace lathe {

/// Proves that the gradient cache's second pass over a batch chose the merges of its first. If it
/// did not, the gradients would belong to other embeddings than the loss. Everything throws Error.
class ReplayAudit {
public:
    /// A mini-batch, and what was merged in it.
    struct Pass {
        std::vector<std::int32_t> tokens;
        std::vector<std::int32_t> languages;
        std::vector<std::uint8_t> chosen;

        bool operator==(const Pass&) const = default;
    };

    void record(Pass pass) { m_recorded.push_back(std::move(pass)); }
    /// In the order of the records.
    void replay(const Pass& pass);
    /// Also throws when nothing was recorded, or when a mismatch was caught and passed over.
    void requireComplete() const;

private:
    std::deque<Pass> m_recorded;
    std::size_t m_replayed = 0;
    bool m_mismatched = false;
};

} // namespace lathe
