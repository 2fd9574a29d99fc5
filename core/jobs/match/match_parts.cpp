#include "jobs/match/match_parts.h"

#include "data/corpus/folders.h"

namespace lathe {

std::string packedWeights(const MatchWeights& weights)
{
    std::string bytes;
    packItems(bytes, std::vector{weights.prior});
    for (const MatchWeights::Column& column : weights.columns) {
        packItems(bytes, std::vector{column.bySimilarity});
        packItems(bytes, std::vector{column.byCodes});
        packItems(bytes, std::vector{column.equalAlone});
        packItems(bytes, column.rarity);
    }
    return bytes;
}

MatchWeights unpackedWeights(std::string_view bytes)
{
    using Column = MatchWeights::Column;
    MatchWeights weights{unpackItems<float>(bytes).at(0)};
    while (!bytes.empty())
        weights.columns.push_back({unpackItems<decltype(Column::bySimilarity)>(bytes).at(0),
                                   unpackItems<decltype(Column::byCodes)>(bytes).at(0),
                                   unpackItems<float>(bytes).at(0), unpackItems<float>(bytes)});
    return weights;
}

std::string StageScores::packed() const
{
    std::string bytes;
    packItems(bytes, logits);
    packItems(bytes, clustering ? clustering->history() : std::vector<ClusterJoin>());
    return bytes;
}

StageScores StageScores::unpacked(std::string_view bytes, const ComparedRecords& records,
                                  std::span<const PairLabel> labels)
{
    StageScores scores{unpackItems<float>(bytes)};
    if (records.isOneTable())
        scores.clustering.emplace(records.size(), labels, unpackItems<ClusterJoin>(bytes));
    return scores;
}

MatchParts::MatchParts(RunContext& run, int threads)
    : m_run(run), m_parts(run, threads), m_workers{threads, run.cancellable()},
      m_build(programHash())
{
}

void MatchParts::enterStage(const Message& stage)
{
    m_run.progress().secondsLeft = 0; // the earlier steps say nothing of how long this takes
    m_run.enterStage(stage);
}

std::string MatchParts::next(const Message& stage, std::size_t rows,
                             const std::function<std::string()>& make)
{
    enterStage(stage);
    m_parts.makePart({m_build, [&] { return std::pair(make(), static_cast<std::int64_t>(rows)); }});
    return m_parts.read(m_parts.step());
}

void MatchParts::nextInParallel(
    const Message& stage, std::size_t count,
    const std::function<std::pair<std::string, std::int64_t>(std::size_t)>& make,
    const std::function<void(std::string_view)>& take)
{
    std::vector<PartLoader> loaders;
    loaders.reserve(count);
    for (std::size_t part = 0; part < count; ++part)
        loaders.emplace_back([&, part] {
            return PartWork{m_build, [&, part] { return make(part); }};
        });
    const std::int64_t first = m_parts.step() + 1;
    m_parts.makeParts(stage, loaders);
    for (std::int64_t step = first; step <= m_parts.step(); ++step)
        take(m_parts.read(step));
}

} // namespace lathe
