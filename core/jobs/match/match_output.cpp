#include "jobs/match/match_output.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/formats/arrow_readers.h"
#include "data/tables/writers/table_writer.h"
#include "jobs/match/listed_pairs.h"
#include "jobs/match/match_store.h"
#include "jobs/match/store_writer.h"
#include "stats/binary.h"

#include <set>
#include <unordered_map>

namespace lathe {
namespace {

/// Each record's id and own cells as CSV, and the names of those columns.
class RecordLines {
public:
    RecordLines(const MatchInput& input, const Workers& workers) : m_input(input)
    {
        const auto writeRange = [&](std::size_t begin, std::size_t end) {
            std::vector<std::string> lines(end - begin);
            for (auto record = static_cast<RecordIndex>(begin); record < end; ++record) {
                const auto [table, row] = input.locate(record);
                for (std::size_t column = 0; column < table.saved.columns().size(); ++column) {
                    if (isOwn(table, column))
                        lines[record - begin].append(",").append(
                            csvValue(table.saved.columns()[column][row]));
                }
            }
            return lines;
        };
        workers.mapRanges(input.recordCount(), 4096, writeRange,
                          [&](const std::vector<std::string>& lines) {
                              for (const std::string& line : lines)
                                  m_cells.add(line);
                          });
    }

    /// The cells, each after a comma.
    std::string_view operator[](RecordIndex record) const
    {
        return {m_cells[record].data(), m_cells[record].size()};
    }

    /// `first`, then the names of each table's own columns with that prefix, no two of them equal.
    std::string header(const std::vector<std::string>& first,
                       const std::vector<std::string>& prefixes) const
    {
        std::vector<std::string> names = first;
        std::set<std::string> taken(first.begin(), first.end());
        for (std::size_t side = 0; side < prefixes.size(); ++side) {
            const MatchedTable& table = side == 0 ? m_input.tables.front() : m_input.tables.back();
            for (std::size_t column = 0; column < table.saved.columns().size(); ++column) {
                std::string name = prefixes[side] + table.saved.columns()[column].name;
                while (isOwn(table, column) && !taken.insert(name).second)
                    name += "_";
                if (isOwn(table, column))
                    names.push_back(csvText(name));
            }
        }
        return joined(names, ",") + "\n";
    }

    /// As MatchAbout::commaColumns, where the own columns start at `first`.
    std::vector<std::size_t> commaColumns(std::size_t first) const
    {
        std::vector<std::size_t> found;
        for (const MatchedTable& table : m_input.tables) {
            for (std::size_t column = 0; column < table.saved.columns().size(); ++column) {
                if (isOwn(table, column) &&
                    table.saved.reader().layout().decimal == DecimalMark::Comma)
                    found.push_back(first);
                first += isOwn(table, column) ? 1 : 0;
            }
        }
        return found;
    }

private:
    static bool isOwn(const MatchedTable& table, std::size_t column)
    {
        return column != table.idColumn && !table.saved.reader().layout().isIndex(column);
    }

    const MatchInput& m_input;
    Ragged<char> m_cells;
};

struct PairCounts {
    std::int64_t candidates = 0;
    std::int64_t matches = 0;
    std::int64_t trueCandidates = 0;
    std::int64_t trueMatches = 0;
    std::vector<std::int64_t> histogram = std::vector<std::int64_t>(MatchAbout::histogramBins);
};

/// Writes candidates.parquet and matches.csv.
PairCounts writePairs(const Path& output, const MatchInput& input, const MatchOutcome& outcome,
                      const ListedPairs& listed, const RecordLines& lines)
{
    constexpr std::size_t pairsPerRowGroup = 250'000;
    PendingFile parquet(output / "candidates.parquet");
    PendingFile matches(output / "matches.csv");
    matches.write(lines.header({"left_id", "right_id", "score"}, {"left_", "right_"}));
    const auto encoder = arrowReaders().makeParquetEncoder();
    PairCounts counts;
    std::vector<ListedPair> pairs;
    for (std::size_t next = 0; next < input.ids.leftCount(); pairs.clear()) {
        outcome.evidence.workers.progress.throwIfStopped();
        for (; next < input.ids.leftCount() && pairs.size() < pairsPerRowGroup; ++next)
            listed.append(next, next + 1, pairs);
        std::vector<std::string_view> lefts;
        std::vector<std::string_view> rights;
        std::vector<std::optional<double>> scores;
        std::string text;
        for (const auto& [pair, logit, isMatch] : pairs) {
            lefts.push_back(input.ids[pair.left]);
            rights.push_back(input.ids[pair.right]);
            const double score = scoreOf(logit, outcome.threshold);
            scores.emplace_back(score);
            const bool isTrue = input.truth && input.truth->holds(pair);
            ++counts.candidates;
            counts.trueCandidates += isTrue ? 1 : 0;
            ++counts.histogram[std::min<std::size_t>(
                static_cast<std::size_t>(score * MatchAbout::histogramBins),
                MatchAbout::histogramBins - 1)];
            if (!isMatch)
                continue;
            ++counts.matches;
            counts.trueMatches += isTrue ? 1 : 0;
            text.append(csvValue(lefts.back()))
                .append(",")
                .append(csvValue(rights.back()))
                .append(",");
            text.append(formatNumber(score))
                .append(lines[pair.left])
                .append(lines[pair.right])
                .append("\n");
        }
        matches.write(text);
        parquet.write(encoder->encode({{"left_id", std::move(lefts)},
                                       {"right_id", std::move(rights)},
                                       {"score", std::move(scores)}}));
    }
    parquet.write(encoder->finish());
    parquet.commit();
    matches.commit();
    return counts;
}

void writeClusters(const Path& file, const MatchInput& input, const MatchOutcome& outcome,
                   const RecordLines& lines)
{
    PendingFile clusters(file);
    std::string text = lines.header({"id", "cluster"}, {""});
    for (RecordIndex record = 0; record < input.recordCount(); ++record) {
        text.append(csvValue(input.ids[record]))
            .append(",")
            .append(std::to_string(outcome.clusterNumbers.ofRecord[record]));
        text.append(lines[record]).append("\n");
        if (text.size() > 1'000'000)
            clusters.write(std::exchange(text, {}));
    }
    clusters.write(text);
    clusters.commit();
}

/// The number of pairs of records that have the same key.
template <typename KeyOf>
std::int64_t pairsSharing(std::size_t records, const KeyOf& keyOf)
{
    std::unordered_map<std::uint64_t, std::int64_t> holders;
    std::int64_t pairs = 0;
    for (RecordIndex record = 0; record < records; ++record)
        pairs += holders[keyOf(record)]++;
    return pairs;
}

Json testMetrics(const MatchTruth& truth, const MatchOutcome& outcome, const PairCounts& counts)
{
    std::int64_t all = std::ssize(truth.pairs);
    std::int64_t found = counts.matches;
    std::int64_t right = counts.trueMatches;
    if (outcome.clustering != nullptr) {
        const std::span<const std::uint32_t> clusterOf = outcome.clustering->clusterOf();
        all = pairsSharing(clusterOf.size(),
                           [&](RecordIndex record) { return truth.entityOf[record]; });
        found =
            pairsSharing(clusterOf.size(), [&](RecordIndex record) { return clusterOf[record]; });
        right = pairsSharing(clusterOf.size(), [&](RecordIndex record) {
            return RecordPair{truth.entityOf[record], clusterOf[record]}.key();
        });
    }
    const Confusion confusion{right, found - right, all - right};
    const std::int64_t considered = counts.trueCandidates + right - counts.trueMatches;
    return {{"f1", confusion.f1()},
            {"precision", confusion.precision()},
            {"recall", confusion.recall()},
            {"candidate_recall", Confusion{considered, 0, all - considered}.recall()},
            {"true_pairs", all}};
}

/// Whether two tables have more matches among equal records than are listed.
bool leavesOutCopies(const MatchOutcome& outcome)
{
    const ComparedRecords& records = outcome.evidence.records;
    const auto hasMany = [&](RecordIndex record) {
        return records.copies[records.distinctOf[record]].size() > outcome.partnersPerCopy;
    };
    for (std::size_t pair = 0; pair < outcome.isMatch.size(); ++pair) {
        const auto [left, right] = outcome.evidence.candidates.pairs[pair];
        if (outcome.isMatch[pair] && hasMany(left) && hasMany(right))
            return !records.isOneTable() && outcome.relation.relation == Relation{};
    }
    return false;
}

MatchAbout aboutOf(const MatchInput& input, const MatchOutcome& outcome, const PairCounts& counts)
{
    const ComparedRecords& records = outcome.evidence.records;
    MatchAbout about{.leftRecords = static_cast<std::int64_t>(records.leftCount),
                     .rightRecords = static_cast<std::int64_t>(records.size() - records.leftCount),
                     .distinctRecords = static_cast<std::int64_t>(records.copies.size()),
                     .candidates = counts.candidates,
                     .matches = counts.matches,
                     .labels = std::ssize(input.labels),
                     .encoderPairs = outcome.encoderPairs,
                     .nextCluster = outcome.clusterNumbers.next,
                     .threshold = scoreOf(outcome.threshold, outcome.threshold),
                     .prior = outcome.evidence.weights.prior,
                     .histogram = counts.histogram,
                     .searchHash = outcome.searchHash};
    for (const ComparedColumn& column : records.columns)
        about.columns.push_back(column.name);
    for (std::uint32_t cluster = 0; outcome.clustering != nullptr && cluster < records.size();
         ++cluster)
        about.clusters += outcome.clustering->members(cluster).empty() ? 0 : 1;
    if (outcome.clustering == nullptr)
        about.notes.push_back(
            sentences({msg("The relation is %1.", relationName(outcome.relation.relation)),
                       outcome.relation.reason}));
    if (leavesOutCopies(outcome))
        about.notes.push_back(
            msg("Both tables repeat some records so often that their pairs are too many to list, "
                "so each copy is matched with only %1 of the others.",
                outcome.partnersPerCopy));
    for (const SpellingGain& gain : outcome.spellings)
        about.notes.push_back(
            msg("The labels taught how the tables spell %1: %2% of held-out matches now beat a "
                "hundred other partners, and %3% did without.",
                inQuotes(gain.column), formatFixed(100 * gain.learnedRecall, 0),
                formatFixed(100 * gain.plainRecall, 0)));
    return about;
}

} // namespace

Json writeMatchOutput(const Path& output, const MatchInput& input, const MatchOutcome& outcome,
                      std::int64_t seed)
{
    constexpr std::size_t sampleSize = 2000;
    const ListedPairs listed(outcome);
    const RecordLines lines(input, outcome.evidence.workers);
    const PairCounts counts = writePairs(output, input, outcome, listed, lines);
    if (outcome.clustering != nullptr)
        writeClusters(output / "clusters.csv", input, outcome, lines);
    MatchAbout about = aboutOf(input, outcome, counts);
    about.commaColumns = lines.commaColumns(outcome.clustering != nullptr ? 2 : 3);
    if (const MatchedTable& first = input.tables.front(); first.idColumn)
        about.idColumn = first.saved.columns()[*first.idColumn].name;
    if (listed.abridgedClusters() > 0)
        about.notes.push_back(
            msg("The pairs of %1 are too many to list, so matches.csv has only those that "
                "were compared directly. clusters.csv is complete.",
                countOf(listed.abridgedClusters(), "cluster")));
    writeMatchStore(output, about, input, outcome, listed.sampleOfMatches(sampleSize, seed));

    Json result{{"records", input.recordCount()},
                {"candidates", counts.candidates},
                {"matches", counts.matches}};
    if (outcome.clustering != nullptr)
        result["clusters"] = about.clusters;
    else
        result["relation"] = relationName(outcome.relation.relation);
    result["threshold"] = about.threshold;
    result["labels"] = about.labels;
    if (outcome.encoderPairs > 0)
        result["encoder_pairs"] = outcome.encoderPairs;
    if (outcome.reusedCandidates)
        result["reused_candidates"] = true;
    if (input.truth)
        result["test"] = testMetrics(*input.truth, outcome, counts);
    result["notes"] = inEnglish(about.notes);
    return result;
}

} // namespace lathe
