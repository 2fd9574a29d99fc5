#include "workspace/local/answers/tokenizer_sources.h"

#include "data/corpus/token_data.h"
#include "models/sidecar/model_kind.h"
#include "nla/nla_resolution.h"
#include "runs/run_folder.h"

namespace lathe {

bool holdsTokenizer(const Path& path)
{
    if (std::filesystem::is_directory(path))
        return !tokenizerFiles(path).empty() || mergeRecordAt(path);
    const std::string name = path.filename();
    return name.ends_with("tokenizer.json") || name == "vocab.json" || isSentencePieceName(path);
}

Tokenizer loadTokenizer(const std::string& location, const Progress& progress)
{
    Path path = locateTokenizer(location, progress);
    const auto record = mergeRecordAt(path);
    path = record ? record->folder() : outputIfRun(path);
    if (kindOfFolder(path) == FolderKind::TokenData)
        return Tokenizer(TokenData::read(path).model().stages());
    return Tokenizer::load(path);
}

std::optional<MergeRecord> mergeRecordAt(const Path& location)
{
    for (const Path& folder : {RunFolder(location).merges(), location}) {
        if (kindOfModel(folder) == KindOfModel::Merges)
            return MergeRecord(folder);
    }
    return std::nullopt;
}

} // namespace lathe
