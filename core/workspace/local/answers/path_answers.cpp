#include "workspace/local/answers/inspection.h"

#include "data/tables/decimal_doubt.h"
#include "data/tables/table_parts.h"
#include "logs/log_source.h"
#include "merges/compiled_table.h"
#include "models/weights/tensor_set.h"
#include "nla/nla_source.h"
#include "options/shared_options.h"
#include "runs/run_folder.h"
#include "system/projects/python_environments.h"
#include "workspace/api/path_questions.h"
#include "workspace/local/answers/artifact_answers.h"
#include "workspace/local/answers/tokenizer_sources.h"

namespace lathe {
namespace {

PathFacts identifyPath(const IdentifyPath& question, const InspectionContext& context)
{
    const Path& path = question.path;
    const bool isFolder = std::filesystem::is_directory(path);
    const FolderKind kind = isFolder ? kindOfFolder(path) : FolderKind::Other;
    return {.exists = pathExists(path),
            .isFolder = isFolder,
            .kind = kind,
            .isArtifact = isArtifact(path),
            .holdsTensors = TensorSet::isAt(path),
            .holdsTokenizer = holdsTokenizer(path),
            .holdsTables = isFolder && kind == FolderKind::Other && holdsTable(path) &&
                           findLogs(path, context.progress).empty(),
            .holdsTrainerLog =
                isFolder && !LogSource{path, LogSource::Format::TrainerState}.files().empty()};
}

std::vector<Path> findEnvironments(const FindEnvironments& question, const InspectionContext&)
{
    return findPythonEnvironments(question.project.empty() ? Path()
                                                           : resolvePath(question.project, "."));
}

PathDescription describeTokenData(const Path& folder, const DescribePath& question)
{
    WireReader::require(question.split < splitNames.size());
    TokenData data = TokenData::read(folder);
    data.relocate(question.moved);
    PathDescription description{PathDescription::Kind::Text, Json{{"kind", "token data"}}};
    for (const char* key : {"format", "vocab_size", "source_ids", "splits"})
        description.facts[key] = data.manifest.at(key);
    if (question.sentence || data.splits[question.split].sentences > 0)
        description.sentence = data.sentence(question.split, question.sentence.value_or(0));
    return description;
}

Json tokenizerFactsAt(const Path& path)
{
    const Inspector inspector(loadTokenizer(path, {}));
    const auto& entries = inspector.entries();
    Json facts{{"kind", "tokenizer"},
               {"type", inspector.kindName().english()},
               {"vocab_size", entries.size()},
               {"byte_pieces", std::ranges::count(entries, true, &VocabularyEntry::isByte)},
               {"added_tokens", inspector.tokenizer().stages().addedTokens.size()}};
    if (kindOfFolder(path) == FolderKind::Tokenizer && std::filesystem::exists(path / "stats.json"))
        facts["splits"] = readJsonFile(path / "stats.json").value("splits", Json::object());
    if (std::filesystem::exists(path / compiledFileName)) {
        const MergeModel model(path);
        facts.update({{"kind", "learned merges"},
                      {"languages", model.base.config.languages},
                      {"dim", model.table.dim()},
                      {"compiled_pairs", model.table.pairs().size()}});
    }
    return facts;
}

/// A model is worth describing even when Lathe cannot read its tokenizer.
Json tokenizerFactsOfModel(const Path& path)
{
    try {
        return holdsTokenizer(path) ? tokenizerFactsAt(path) : Json::object();
    } catch (const InputError& error) {
        return {{"tokenizer_problem", error.what()}};
    }
}

PathDescription describePath(const DescribePath& question, const InspectionContext&)
{
    using Kind = PathDescription::Kind;
    const Path path = outputIfRun(resolvePath(question.location, "."));
    const FolderKind kind = kindOfFolder(path);
    if (kind == FolderKind::TokenData)
        return describeTokenData(path, question);
    if (question.sentence)
        throw InputError(msg("--sentence is for token data, and %1 is none.", path));
    if (kind == FolderKind::Corpus) {
        CorpusFolder::read(path);
        Json facts{{"kind", "corpus"}};
        facts.update(readJsonFile(path / "stats.json"));
        return {Kind::Text, facts};
    }
    const bool isTable = std::filesystem::is_regular_file(path) && !TensorSet::isAt(path) &&
                         nlaSidecarPath(path) != path;
    if (kind == FolderKind::Other && !isTable && isArtifact(question.location))
        return {Kind::Artifact, tokenizerFactsOfModel(path)};
    if (question.needsArtifact)
        throw InputError(
            msg("--against and --statistics are for models and sidecars, and %1 is none.", path));
    if (holdsTokenizer(path))
        return {Kind::Text, tokenizerFactsAt(path)};
    return {Kind::Table};
}

TableDescription describeTable(const DescribeTable& question, const InspectionContext& context)
{
    TableHints hints = tableHintsFrom(question.settings);
    hints.isOnlyFile = true;
    TableReader reader(question.path, hints, context.progress);
    TableDescription table;
    DecimalDoubt decimalDoubt(reader.layout());
    for (Record row; reader.next(row); ++table.rows) {
        decimalDoubt.add(row);
        if (table.head.size() < previewRows)
            table.head.push_back(row.cells);
    }
    decimalDoubt.askIfOpen(reader.path());
    table.layout = reader.layout();
    table.blankRows = reader.blankRows();
    return table;
}

} // namespace

InspectionAnswerers pathAnswerers()
{
    return {answerer(identifyPath), answerer(findEnvironments), answerer(describePath),
            answerer(describeTable)};
}

} // namespace lathe
