#include "jobs/match/match_run.h"

#include "base/numbers.h"
#include "jobs/match/candidate_stage.h"
#include "jobs/match/match_output.h"
#include "jobs/match/match_store.h"
#include "linkage/decisions/assignment.h"
#include "linkage/decisions/cluster_scores.h"
#include "linkage/decisions/doubt.h"
#include "linkage/decisions/unlabelled_weights.h"
#include "linkage/scores/agreement.h"
#include "linkage/scores/two_table_scores.h"
#include "linkage/search/candidate_pairs.h"
#include "options/fingerprint.h"

namespace lathe {
namespace {

/// The input, which must be what was launched.
MatchInput rereadInput(RunContext& run, MatchJob& job)
{
    run.enterStage(msg("Reading the data"));
    PreparedJob reread;
    MatchInput input(job, reread, run.cancellable());
    for (const auto& [key, hash] : reread.fingerprint.items()) {
        const Json file =
            run.job().type().has(key) ? run.job().value(key) : Json(job.columns.leftTable);
        requireUnchanged(file.get<std::string>(), hash, run.fingerprint(), key);
    }
    return input;
}

class MatchRun {
public:
    MatchRun(RunContext& run, const PairEncoder& encoder)
        : m_run(run), m_encoder(encoder), m_job(run.job().as<MatchJob>()),
          m_parts(run, m_job.compute.threads > 0 ? static_cast<int>(m_job.compute.threads)
                                                 : usableCores()),
          m_input(rereadInput(run, m_job)), m_records(m_input.comparedRecords(m_parts.workers())),
          m_search(m_job, m_input, m_records, m_parts)
    {
    }

    void execute()
    {
        std::vector<RecordPair> pairs = m_search.pairs();
        for (const PairLabel& label : m_input.labels)
            pairs.push_back(label.pair);
        sortPairs(pairs);
        if (!m_records.isOneTable())
            m_search.dropIndex();
        m_run.log("Found " + countOf(std::ssize(pairs), "candidate").english() + " for " +
                  countOf(static_cast<std::int64_t>(m_records.size()), "record").english() + ".");
        m_parts.enterStage(msg("Comparing %1", countOf(std::ssize(pairs), "candidate")));
        m_candidates = Candidates::compared(m_records, std::move(pairs), m_parts.workers());
        estimate();
        const StageScores unlabelled =
            m_records.isOneTable() ? clusterWithoutLabels() : scoreWithoutLabels();
        std::optional<StageScores> learned;
        if (!m_input.labels.empty())
            learned = learn(unlabelled);
        const StageScores& cheap = learned ? *learned : unlabelled;
        std::optional<StageScores> combined;
        if (m_job.hasEncoder())
            combined = askEncoder(unlabelled, cheap);
        m_parts.enterStage(msg("Writing the matches"));
        const MatchOutcome outcome = decide(unlabelled, cheap, combined ? *combined : cheap);
        m_run.progress().examplesPerSecond =
            static_cast<double>(m_records.size()) / m_stopwatch.seconds();
        m_run.finish([&](const Path& output) {
            return writeMatchOutput(output, m_input, outcome, m_job.run.seed);
        });
    }

private:
    Evidence evidence() const
    {
        return {m_records, m_candidates, m_weights, m_input.labels, m_parts.workers()};
    }

    float thresholdFor(std::span<const float> logits) const
    {
        if (m_job.threshold)
            return logitOf(*m_job.threshold);
        return m_records.isOneTable() ? 0 : thresholdForBestF1(logits);
    }

    void estimate()
    {
        const std::vector<float> agreement =
            agreementShares(m_records, m_candidates, m_parts.workers());
        if (const auto given = relationNamed(m_job.relation); given && !m_records.isOneTable())
            m_relation = {*given, msg("The job says so.")};
        else if (!m_records.isOneTable())
            m_relation = relationFromAgreement(m_records, m_candidates, agreement);
        m_weights =
            unpackedWeights(m_parts.next(msg("Estimating the weights"), m_records.size(), [&] {
                return packedWeights(weightsWithoutLabels(m_records, m_candidates, agreement,
                                                          m_relation.relation, m_job.run.seed,
                                                          m_parts.workers()));
            }));
    }

    StageScores scoreWithoutLabels()
    {
        const auto score = [&] {
            return StageScores{logitsAmongRivals(evidence(), m_relation.relation)}.packed();
        };
        return StageScores::unpacked(
            m_parts.next(msg("Scoring %1", countOf(std::ssize(m_candidates.pairs), "candidate")),
                         m_records.size(), score),
            m_records, {});
    }

    StageScores clusterWithoutLabels()
    {
        const auto cluster = [&] {
            const LinkScorer score = scorerFromWeights(evidence());
            const float threshold = thresholdFor({});
            StageScores scores{{}, Clustering(m_records.size(), {})};
            joinAlongCandidates(*scores.clustering, evidence(), score, threshold);
            const std::vector<RecordPair> found = joinBeyondCandidates(
                *scores.clustering, evidence(), score, threshold,
                [&]() -> const NeighbourIndex& { return m_search.index(); }, m_job.candidates);
            m_search.dropIndex();
            m_candidates.add(m_records, found, m_parts.workers());
            scores.logits = logitsFromClusters(*scores.clustering, evidence(), score, threshold);
            std::string bytes;
            packItems(bytes, found);
            return bytes + scores.packed();
        };
        const std::string part = m_parts.next(
            msg("Clustering along %1", countOf(std::ssize(m_candidates.pairs), "candidate")),
            m_records.size(), cluster);
        std::string_view bytes = part;
        m_candidates.add(m_records, unpackItems<RecordPair>(bytes), m_parts.workers());
        return StageScores::unpacked(bytes, m_records, {});
    }

    LinkScorer bestScorer(const StageScores& unlabelled) const
    {
        return m_input.labels.empty()
                   ? scorerFromWeights(evidence())
                   : scorerFromLabels(evidence(), *unlabelled.clustering, unlabelled.logits);
    }

    StageScores clusterWithLabels(const LinkScorer& score) const
    {
        StageScores scores{{}, Clustering(m_records.size(), m_input.labels)};
        joinAlongCandidates(*scores.clustering, evidence(), score, thresholdFor({}));
        scores.logits = logitsFromClusters(*scores.clustering, evidence(), score, thresholdFor({}));
        return scores;
    }

    StageScores learn(const StageScores& unlabelled)
    {
        const auto fit = [&] {
            return (m_records.isOneTable()
                        ? clusterWithLabels(bestScorer(unlabelled))
                        : StageScores{logitsFromLabels(evidence(), m_relation.relation)})
                .packed();
        };
        return StageScores::unpacked(
            m_parts.next(msg("Learning from %1", countOf(std::ssize(m_input.labels), "label")),
                         m_records.size(), fit),
            m_records, m_input.labels);
    }

    /// The labelled log-odds of a stage, and their threshold.
    std::pair<std::vector<float>, float> withLabels(const StageScores& scores) const
    {
        std::vector<float> logits = scores.logits;
        applyLabels(evidence(), logits);
        const float threshold = thresholdFor(logits);
        return {std::move(logits), threshold};
    }

    StageScores askEncoder(const StageScores& unlabelled, const StageScores& cheap)
    {
        constexpr float widestDoubt = 4;
        const MatchSteps steps(m_job, static_cast<std::int64_t>(m_records.size()), false);
        const auto [logits, threshold] = withLabels(cheap);
        std::vector<std::uint32_t> doubtful =
            Doubts{evidence(), logits, threshold, cheap.clustering ? &*cheap.clustering : nullptr}
                .byWorth();
        std::erase_if(doubtful, [&logits = logits, threshold = threshold](std::uint32_t pair) {
            return std::abs(logits[pair] - threshold) > widestDoubt;
        });
        doubtful.resize(std::min<std::size_t>(doubtful.size(), steps.encoderPairs));
        m_encoderPairs = std::ssize(doubtful);
        std::vector<RecordPair> pairs(doubtful.size());
        std::ranges::transform(doubtful, pairs.begin(),
                               [&](std::uint32_t pair) { return m_candidates.pairs[pair]; });

        const std::vector<float> corrections =
            askEncoderInParts(m_encoder, m_input, pairs, steps.encoderParts, m_parts);
        if (m_records.isOneTable())
            return clusterWithLabels(withCorrections(bestScorer(unlabelled), pairs, corrections));
        StageScores scores{cheap.logits};
        for (std::size_t place = 0; place < doubtful.size(); ++place)
            scores.logits[doubtful[place]] += corrections[place];
        return scores;
    }

    MatchOutcome decide(const StageScores& unlabelled, const StageScores& learned,
                        const StageScores& last) const
    {
        constexpr std::size_t mostForReview = 10'000;
        MatchOutcome outcome{.evidence = evidence(),
                             .searchHash = m_search.hash(),
                             .reusedCandidates = m_search.isReused(),
                             .partnersPerCopy = m_search.partnersPerCopy(),
                             .spellings = m_search.spellings(),
                             .unlabelledLogits = unlabelled.logits,
                             .learnedLogits = learned.logits,
                             .encoderLogits = last.logits,
                             .encoderPairs = m_encoderPairs,
                             .relation = m_relation,
                             .clustering = last.clustering ? &*last.clustering : nullptr};
        auto searched = m_search.pairs().begin();
        for (const RecordPair& pair : m_candidates.pairs) {
            outcome.isSearched.push_back(searched != m_search.pairs().end() && *searched == pair);
            searched += outcome.isSearched.back() ? 1 : 0;
        }
        std::tie(outcome.logits, outcome.threshold) = withLabels(last);
        const auto orderForReview = [&] {
            return Doubts{evidence(), outcome.logits, outcome.threshold, outcome.clustering}
                .forReview(mostForReview);
        };
        if (outcome.clustering != nullptr) {
            outcome.reviewOrder = orderForReview();
            for (const RecordPair& pair : m_candidates.pairs)
                outcome.isMatch.push_back(outcome.clustering->joins(pair));
            outcome.clusterNumbers = numberClusters(
                *outcome.clustering,
                m_job.previous.empty() ? ClusterNumbers()
                                       : MatchStore(m_job.previous).clusterNumbersFor(m_input.ids));
            return outcome;
        }
        // A detected relation may be wrong. Review still asks about the rivals of labelled matches,
        // so that the answers can show it.
        const bool isDetected = m_job.relation == "auto";
        if (isDetected) {
            outcome.relation = loosenedByLabels(m_relation, m_input.labels);
            outcome.reviewOrder = orderForReview();
        }
        excludeRivalsOfLabels(evidence(), outcome.relation.relation, outcome.logits);
        if (!isDetected)
            outcome.reviewOrder = orderForReview();
        outcome.isMatch =
            assignMatches(evidence(), outcome.logits, outcome.threshold, outcome.relation.relation);
        return outcome;
    }

    RunContext& m_run;
    const PairEncoder& m_encoder;
    MatchJob m_job;
    Stopwatch m_stopwatch;
    MatchParts m_parts;
    MatchInput m_input;
    ComparedRecords m_records;
    CandidateStage m_search;
    Candidates m_candidates;
    ChosenRelation m_relation; ///< without regard to the labels
    MatchWeights m_weights;
    std::int64_t m_encoderPairs = 0;
};

} // namespace

RunState matchRecords(RunContext& run, const PairEncoder& encoder)
{
    MatchRun(run, encoder).execute();
    return RunState::Finished;
}

} // namespace lathe
