#include "jobs/merges/retrieval_mistakes.h"

#include "base/json.h"

#include <algorithm>

namespace lathe {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RetrievalMistake, row, sentence, expected, found, cosine)

namespace {

Path mistakesBeside(Path predictions)
{
    return predictions.replace_extension(".mistakes.json");
}

} // namespace

void writeRetrievalMistakes(const Path& predictions, std::vector<RetrievalMistake> mistakes)
{
    std::ranges::stable_sort(mistakes, std::greater(), &RetrievalMistake::cosine);
    mistakes.resize(std::min<std::size_t>(mistakes.size(), 2000));
    writeJsonFile(mistakesBeside(predictions),
                  {{"version", 1}, {"mistakes", nlohmann::json(mistakes)}});
}

std::vector<RetrievalMistake> readRetrievalMistakes(const Path& predictions)
{
    const Path path = mistakesBeside(predictions);
    const Json file = readJsonFile(path);
    requireVersion(file, 1, path);
    try {
        return nlohmann::json(file.at("mistakes")).get<std::vector<RetrievalMistake>>();
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    }
}

} // namespace lathe
