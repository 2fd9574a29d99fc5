#pragma once

#include "base/packing.h"
#include "linkage/decisions/clustering.h"
#include "runs/part_runner.h"

namespace lathe {

template <typename Item>
void packItems(std::string& bytes, const std::vector<Item>& items)
{
    static_assert(std::is_trivially_copyable_v<Item>);
    pack(bytes, std::uint64_t{items.size()});
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
}

template <typename Item>
std::vector<Item> unpackItems(std::string_view& bytes)
{
    const std::string_view own = unpackBytes(bytes, unpack<std::uint64_t>(bytes) * sizeof(Item));
    std::vector<Item> items(own.size() / sizeof(Item));
    std::ranges::copy(own, reinterpret_cast<char*>(items.data()));
    return items;
}

std::string packedWeights(const MatchWeights& weights);
MatchWeights unpackedWeights(std::string_view bytes);

/// The candidates' log-odds after one stage and, for one table, the clusters that they come from.
struct StageScores {
    std::vector<float> logits;
    std::optional<Clustering> clustering;

    std::string packed() const;
    static StageScores unpacked(std::string_view bytes, const ComparedRecords& records,
                                std::span<const PairLabel> labels);
};

/// The committed parts of a match run. Each holds arrays as they are in memory, so only the build
/// that made a part uses it; any other makes it again.
class MatchParts {
public:
    MatchParts(RunContext& run, int threads);

    const Workers& workers() const { return m_workers; }

    /// Shows work between two parts as the run's stage.
    void enterStage(const Message& stage);
    /// The content of the next part, which `make` makes from `rows` rows unless it is committed.
    std::string next(const Message& stage, std::size_t rows,
                     const std::function<std::string()>& make);
    /// Makes the next `count` parts on all threads. `make` gets a part's index among them, and
    /// gives its content and its number of rows. `take` then gets each content in order.
    void
    nextInParallel(const Message& stage, std::size_t count,
                   const std::function<std::pair<std::string, std::int64_t>(std::size_t)>& make,
                   const std::function<void(std::string_view)>& take);

private:
    RunContext& m_run;
    PartRunner m_parts;
    Workers m_workers;
    std::string m_build;
};

} // namespace lathe
