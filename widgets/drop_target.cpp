#include "widgets/drop_target.h"

#include "logs/event_format.h"
#include "tensors/tensor_set.h"
#include "workspace/artifacts.h"
#include "workspace/tokenizer_sources.h"

namespace lathe {

DropTarget DropTarget::of(const Path& path, Page shown)
{
    const std::string name = path.filename();
    if (isRemoteSource(path) || (shown == Page::Checkpoints && isArtifact(path)))
        return {Page::Checkpoints};
    if (!std::filesystem::is_directory(path)) {
        if (TensorSet::isAt(path) || name.ends_with("_meta.yaml"))
            return {Page::Checkpoints};
        if (isEventFileName(name) || name == "trainer_state.json" ||
            (name == "metrics.csv" && shown == Page::Runs))
            return {Page::Runs};
        const bool isJob = path.extension() == ".yaml" || path.extension() == ".yml";
        if (holdsTokenizer(path) || (shown == Page::Tokenizers && !isJob))
            return {Page::Tokenizers, !holdsTokenizer(path)};
        return {Page::NewRun};
    }
    const FolderKind kind = kindOfFolder(path);
    if (kind == FolderKind::TokenData || (holdsTokenizer(path) && shown == Page::Tokenizers) ||
        (kind == FolderKind::Tokenizer && shown != Page::NewRun))
        return {Page::Tokenizers};
    const bool isModel = isArtifact(path);
    if (kind != FolderKind::Other || (isModel && shown == Page::NewRun))
        return {Page::NewRun};
    // A Trainer's output folder is a model too.
    const bool hasTrainerLog = !LogSource{path, LogSource::Format::TrainerState}.files().empty();
    return {isModel && !hasTrainerLog ? Page::Checkpoints : Page::Runs};
}

} // namespace lathe
