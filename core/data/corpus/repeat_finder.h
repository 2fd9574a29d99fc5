#pragma once

#include "base/hash.h"

#include <vector>

namespace lathe {

/// Finds duplicates among more hashes than fit in memory. Hashes are bucketed into 256 files by
/// their first byte, and one file is loaded at a time. Only the next 16 bytes are compared.
class RepeatFinder {
public:
    /// Empties the folder `scratch` for the bucket files. The destructor removes it.
    explicit RepeatFinder(const Path& scratch) : m_scratch(scratch) {}

    enum class Repeat { Any, InAnotherSplit };

    void add(const Digest& hash, std::uint8_t split = 0);
    /// For each hash, in the order added: whether it was added before (Any), or was first added for
    /// a different split (InAnotherSplit).
    std::vector<bool> repeats(const Progress& progress, Repeat which = Repeat::Any);

private:
    Path fileOf(std::size_t bucket) const { return m_scratch.path() / std::to_string(bucket); }
    void flush(std::size_t bucket);

    PendingFolder m_scratch;
    std::array<std::string, 256> m_buckets;
    std::uint64_t m_count = 0;
};

} // namespace lathe
