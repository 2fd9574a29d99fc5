#include "runs/rank_place.h"
#include "base/numbers.h"
#include "base/strings.h"

namespace lathe {
namespace {

constexpr const char* rendezvousVariable = "LATHE_MEETING_FILE";

int rankVariable(const char* name, int fallback, int least, int most)
{
    const std::string text = environmentVariable(name);
    const auto number = text.empty() ? fallback : parseInteger(text);
    if (!number || *number < least || *number > most)
        throw InputError(msg("The variable %1 must be from %2 to %3, but it is %4.", name, least,
                             most, inQuotes(text)));
    return static_cast<int>(*number);
}

} // namespace

RankPlace RankPlace::fromEnvironment()
{
    RankPlace place{.rendezvousFile = environmentVariable(rendezvousVariable)};
    place.count = rankVariable("WORLD_SIZE", 1, 1, 100'000);
    place.rank = rankVariable("RANK", 0, 0, place.count - 1);
    place.localCount = rankVariable("LOCAL_WORLD_SIZE", 1, 1, place.count);
    place.localRank = rankVariable("LOCAL_RANK", 0, 0, place.count - 1);
    return place;
}

void RankPlace::addTo(Environment& environment) const
{
    environment["RANK"] = std::to_string(rank);
    environment["WORLD_SIZE"] = std::to_string(count);
    environment["LOCAL_RANK"] = std::to_string(localRank);
    environment["LOCAL_WORLD_SIZE"] = std::to_string(localCount);
    environment[rendezvousVariable] = rendezvousFile;
}

} // namespace lathe
