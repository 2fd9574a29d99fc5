#include "jobs/encode/encode_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/corpus/file_cursor.h"
#include "data/corpus/token_data.h"
#include "data/corpus/token_part.h"
#include "jobs/dropped_files.h"
#include "jobs/encode/encode_questions.h"
#include "runs/question_context.h"

#include <numeric>

namespace lathe {
namespace {

void requireTrainedOn(const CorpusFolder& corpus, const TokenizerFolder& tokenizer,
                      const Json& hashes)
{
    for (const Path& file : corpus.trainingFiles()) {
        const auto recorded = recordedInput(tokenizer.manifest, file.filename());
        if (!recorded)
            throw InputError(msg("%1 has no single input_sha256 for %2.",
                                 tokenizer.path / "manifest.json", file.filename()),
                             "data.tokenizer");
        if (Json(recorded->second) != hashes[file])
            throw InputError(msg("%1 has changed since the tokenizer was trained, or belongs to "
                                 "another corpus. Train a tokenizer on this corpus.",
                                 file),
                             "data.corpus");
    }
}

/// Fills the report with the rows, steps and disk space that encoding will take.
void planEncoding(const EncodeJob& job, const CorpusFolder& corpus,
                  const TokenizerFolder& tokenizer, CheckReport& report)
{
    const std::size_t width = tokenWidth(tokenizer.model.file().pieces.size());
    std::int64_t sentences = 0;
    std::uint64_t bytes = 0;
    for (std::size_t split = 0; split < splitNames.size(); ++split) {
        const TokenizerFolder::Split& counts = tokenizer.splits[split];
        report.rows.emplace_back(splitNames[split], counts.sentences);
        report.steps += std::ssize(lineRanges(corpus.rowFile(split), job.parts.bytes()));
        sentences += counts.sentences;
        const auto sizes = tokenFileBytes(counts.sentences, counts.storedTokens, width);
        bytes += std::reduce(sizes.begin(), sizes.end());
    }
    report.pace = StepPace::spreading(sentences, report.steps);
    report.diskBytes = 2 * bytes;
    report.notes.push_back(msg("The token data takes %1, with %2-bit tokens, and its parts as much "
                               "again until they are merged.",
                               formatBytes(bytes), 8 * width));
    report.notes.push_back(
        msg("The sources, in the order of their ids, are %1.", quotedList(corpus.sourceNames())));
    if (const Json version = tokenizer.manifest.value("sentencepiece_version", Json());
        version != Json(sentencePieceVersion()))
        report.warnings.push_back(msg("The tokenizer's sentencepiece_version is %1, and Lathe has "
                                      "%2. Every sentence and count is checked all the same.",
                                      version.dump(), sentencePieceVersion()));
}

PreparedJob prepareEncode(const Job& given, Preparation, const Progress& progress)
{
    auto job = given.as<EncodeJob>();
    const CorpusFolder corpus =
        blaming("data.corpus", [&] { return CorpusFolder::read(job.corpus); });
    const TokenizerFolder tokenizer =
        blaming("data.tokenizer", [&] { return TokenizerFolder::read(job.tokenizer); });
    if (const std::size_t sources = corpus.sourceNames().size(); sources > maxSources)
        throw InputError(msg("%1 has %2 sources, but token data tells at most 256 apart.",
                             job.corpus / "stats.json", sources),
                         "data.corpus");
    const auto inputs = encodingInputs(corpus, tokenizer);
    std::vector<Path> files(inputs.size());
    std::ranges::transform(inputs, files.begin(), &std::pair<std::string, Path>::second);
    const Json hashes = blaming(
        "data.corpus", [&] { return hashesByPath(files, job.parts.threadCount(), progress); });
    requireTrainedOn(corpus, tokenizer, hashes);
    PreparedJob prepared;
    for (const auto& [name, file] : inputs)
        prepared.fingerprint[name] = hashes[file];
    planEncoding(job, corpus, tokenizer, prepared.report);
    if (job.run.name.empty())
        job.run.name = nameAfterFolder(job.corpus, "tokens");
    prepared.job = Job::from(job);
    return prepared;
}

/// A tokenizer also fills an empty data.corpus with the corpus that it was trained on.
std::optional<Job> takeCorpusOrTokenizer(const std::optional<Job>& edited, const Path& path)
{
    const FolderKind kind = kindOfFolder(path);
    if (kind != FolderKind::Corpus && kind != FolderKind::Tokenizer)
        return std::nullopt;
    Job job = withFileAt(edited.value_or(Job(jobType(EncodeJob::typeName))),
                         kind == FolderKind::Corpus ? "data.corpus" : "data.tokenizer", path);
    if (!job.givenValues().contains("data.corpus")) {
        if (const auto text = recordedInput(readManifest(path, kind), "train.txt"))
            job.set("data.corpus", text->first.parent_path().string(), path);
    }
    return job;
}

StoredSentence readStoredSentence(const ReadSentence& question, const RunQuestionContext& context)
{
    WireReader::require(question.split < splitNames.size());
    return TokenData::read(context.run.output()).sentence(question.split, question.index);
}

} // namespace

void EncodeJob::describe(OptionSet& set)
{
    run.describe(set);
    set.info("seed").changeable().help =
        msg("Encoding uses no random numbers, so the seed has no effect.");
    set.add("data.corpus", &corpus, msg("Corpus"), msg("The output folder of a corpus run."))
        .folder()
        .required();
    set.add("data.tokenizer", &tokenizer, msg("Tokenizer"),
            msg("The output folder of a tokenizer run on that corpus."))
        .folder()
        .required();
    parts.describe(set);
}

JobType EncodeJob::type()
{
    return {
        .name = typeName,
        .title = msg("Encode a corpus"),
        .summary = msg(
            "Turns every sentence of a corpus into token ids, and checks that each comes back."),
        .mainFile = "data.corpus",
        .mainFileAdvice = msg("The output folder of a corpus run, or of a tokenizer run."),
        .mainCurves = {"speed/examples_per_second"},
        .options = optionsOf<EncodeJob>(),
        .prepare = prepareEncode,
        .dataForm = corpusFolderForm,
        .takePath = takeCorpusOrTokenizer,
        .run = encodeCorpus,
        .tokens = JobType::Tokens::InOutput,
        .answerers = {answerer(readStoredSentence)}};
}

std::vector<std::pair<std::string, Path>> encodingInputs(const CorpusFolder& corpus,
                                                         const TokenizerFolder& tokenizer)
{
    std::vector<std::pair<std::string, Path>> inputs;
    const auto add = [&](const char* key, const std::vector<Path>& files) {
        for (const Path& file : files)
            inputs.emplace_back(fingerprintName(key, file), file);
    };
    add("data.corpus", {corpus.rowFile(0), corpus.rowFile(1), corpus.rowFile(2)});
    add("data.corpus", corpus.trainingFiles());
    add("data.tokenizer", tokenizer.files());
    return inputs;
}

} // namespace lathe
