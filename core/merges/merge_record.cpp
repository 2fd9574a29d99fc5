#include "merges/merge_record.h"

#include "base/json.h"
#include "base/numbers.h"
#include "data/corpus/file_cursor.h"

#include <algorithm>

namespace lathe {

void MergeRecord::writeSentences(const std::vector<KeptSentence>& sentences) const
{
    std::string lines;
    for (const auto& [text, language] : sentences)
        lines += dumpJson(Json::array({language, text}), -1) + "\n";
    replaceFile(m_folder / "sentences.jsonl", lines);
}

std::vector<KeptSentence> MergeRecord::sentences(const MergeConfig& config) const
{
    const Path path = m_folder / "sentences.jsonl";
    std::vector<KeptSentence> kept;
    if (!std::filesystem::exists(path))
        return kept;
    for (FileCursor file(path); const auto line = file.line();) {
        const Json row = Json::parse(*line, nullptr, false);
        if (!row.is_array() || row.size() != 2 || !row[0].is_number_unsigned() ||
            !row[1].is_string() || row[0] >= config.languages.size())
            throw InputError(msg("%1, line %2 is damaged.", path, kept.size() + 1));
        kept.push_back({row[1].get<std::string>(), row[0].get<std::size_t>()});
    }
    return kept;
}

Path MergeRecord::fileOf(std::int64_t step) const
{
    return step < 0 ? m_folder / pairScoresFileName
                    : m_folder / "scores" / (std::to_string(step) + ".safetensors");
}

std::vector<std::int64_t> MergeRecord::steps() const
{
    if (std::filesystem::exists(fileOf(-1)))
        return {-1};
    std::vector<std::int64_t> found;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(m_folder / "scores", missing)) {
        if (const auto step = parseInteger(entry.path().stem().string());
            step && entry.path() == fileOf(*step))
            found.push_back(*step);
    }
    std::ranges::sort(found);
    return found;
}

PairScores MergeRecord::scores(std::int64_t step, const MergeBase& base) const
{
    return PairScores::read(fileOf(step), base);
}

void MergeRecord::add(std::int64_t step, const PairScores& scores) const
{
    createFolders(fileOf(step).parent_path());
    scores.write(fileOf(step));
}

void MergeRecord::forgetAfter(std::int64_t step) const
{
    for (const std::int64_t each : steps()) {
        if (each > step)
            std::filesystem::remove(fileOf(each));
    }
}

} // namespace lathe
