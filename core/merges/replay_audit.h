#pragma once

#include <cstdint>
#include <deque>
#include <vector>

namespace lathe {

/// Checks that the gradient cache's second pass over a batch chose the same merges as its first.
/// Otherwise the gradients would belong to other embeddings than the loss. Failures throw Error.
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
    /// Throws unless `pass` equals the next recorded one. Replay in the order of recording.
    void replay(const Pass& pass);
    /// Throws unless every recorded pass was replayed, there was at least one, and none mismatched.
    void requireComplete() const;

private:
    std::deque<Pass> m_recorded;
    std::size_t m_replayed = 0;
    bool m_mismatched = false;
};

} // namespace lathe
