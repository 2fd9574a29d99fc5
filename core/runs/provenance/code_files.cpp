#include "runs/provenance/code_files.h"

#include "base/name_words.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"

#include <algorithm>

namespace lathe {
namespace {

bool isSecretFileName(const std::string& name, const std::string& stem, const std::string& suffix)
{
    return name.starts_with(".env") || name.starts_with("id_rsa") ||
           name.starts_with("id_ed25519") ||
           isListed(name, ".netrc .pypirc .npmrc .pgpass .git-credentials kaggle.json") ||
           isListed(suffix, ".env .pem .key .p12 .pfx") ||
           isListed(stem, "secret secrets .secrets credentials");
}

/// Whether the file is in a folder into which training tools write their own YAML and JSON.
bool isAmongOutputs(const Path& file)
{
    const Path folder = file.parent_path();
    return std::any_of(folder.begin(), folder.end(), [](const Path& part) {
        return part.native().starts_with("checkpoint") ||
               isListed(part.native(), "runs logs lightning_logs mlruns wandb out output outputs "
                                       "multirun results trainer_output");
    });
}

} // namespace

CodeKind codeKindOf(const Path& file)
{
    const std::string name = lowered(file.filename().native());
    const std::string stem = lowered(file.stem().native());
    const std::string suffix = lowered(file.extension().native());
    if (isSecretFileName(name, stem, suffix))
        return CodeKind::Secret;
    if (isListed(suffix, ".sh .bash .zsh .sbatch .slurm") || name == "makefile")
        return CodeKind::Shell;
    if (isListed(suffix, ".py .pyx .pyi .r .jl .lua .js .ts .pl .rb .m "
                         ".c .cc .cpp .cu .cuh .h .hpp .rs .go .java .sql"))
        return CodeKind::Source;
    if (isSecretName(stem))
        return CodeKind::Secret;
    const bool namesSettings = containsAnyOf(
        file.native(), {"conf", "cfg", "param", "setting", "option", "args", "hyper"});
    return !isAmongOutputs(file) &&
                   (isListed(suffix, ".yaml .yml .toml .cfg .ini .gin .jsonnet") ||
                    (suffix == ".json" && (namesSettings || isListed(stem, "hp hps opts"))))
               ? CodeKind::Configuration
               : CodeKind::Other;
}

bool mayBeOutput(const Path& file)
{
    const std::string name = lowered(file.filename().native());
    const bool namesResults =
        containsAnyOf(name, {"result", "metric", "score", "state", "history", "progress"});
    const CodeKind kind = codeKindOf(file);
    if (kind == CodeKind::Configuration)
        return !containsAnyOf(file.parent_path().native(), {"conf"}) &&
               isListed(Path(name).stem().native(),
                        "best last latest state status progress result results");
    return kind == CodeKind::Other && file.has_extension() &&
           (isAmongOutputs(file) || namesResults ||
            isListed(Path(name).extension().native(), ".csv .tsv .jsonl .txt .log .md"));
}

bool isStorableCode(std::string_view content)
{
    return content.find('\0') == content.npos && content.find("PRIVATE KEY-----") == content.npos;
}

} // namespace lathe
