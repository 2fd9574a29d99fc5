// Times a match job's candidate search alone, from cells in memory to pairs in memory.
//
// Usage: candidate_search JOB THREADS. It prints the seconds, the pairs and the true ones.

#include "base/clock.h"
#include "jobs/match/match_input.h"
#include "linkage/search/candidate_pairs.h"

#include <iostream>

int main(int, char** arguments)
{
    using namespace lathe;
    auto job = Job::read(arguments[1]).as<MatchJob>();
    PreparedJob prepared;
    const MatchInput input(job, prepared, {});
    const Workers workers{std::stoi(arguments[2])};

    const Stopwatch stopwatch;
    const ComparedRecords records = input.comparedRecords(workers);
    const NeighbourIndex index(records, workers);
    std::vector<RecordPair> pairs;
    const auto search = [&](std::size_t begin, std::size_t end) {
        return nearestPairs(records, index, static_cast<RecordIndex>(begin),
                            static_cast<RecordIndex>(end), job.candidates);
    };
    workers.mapRanges(records.size(), job.partRows, search,
                      [&](const std::vector<RecordPair>& found) {
                          pairs.insert(pairs.end(), found.begin(), found.end());
                      });
    sortPairs(pairs);
    pairs = withCopies(records, pairs, partnersPerCopy(records, pairs));
    const double seconds = stopwatch.seconds();

    const auto isTrue = [&](RecordPair pair) { return input.truth.value().holds(pair); };
    std::cout << dumpJson({{"seconds", seconds},
                           {"pairs", pairs.size()},
                           {"true", std::ranges::count_if(pairs, isTrue)}});
}
