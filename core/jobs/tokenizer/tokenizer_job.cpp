#include "jobs/tokenizer/tokenizer_job.h"

#include "base/numbers.h"
#include "data/corpus/file_cursor.h"
#include "jobs/dropped_files.h"
#include "jobs/encode/encode_job.h"

namespace lathe {
namespace {

void prepareTrainingText(const TokenizerJob& job, PreparedJob& prepared, const Progress& progress)
{
    const CorpusFolder corpus = CorpusFolder::read(job.corpus);
    if (corpus.splits[0].sentences <= 0)
        throw InputError(msg("%1 has no training sentences.", job.corpus));
    const Json hashes = hashesByPath(corpus.trainingFiles(), job.parts.threadCount(), progress);
    const Json recorded = corpus.manifest.value("output_sha256", Json::object());
    for (const Path& file : corpus.trainingFiles()) {
        if (recorded.contains(file.filename()) && recorded[file.filename()] != hashes[file])
            throw InputError(
                msg("%1 has changed since the corpus was built. Build it again.", file));
        prepared.fingerprint[fingerprintName("data.corpus", file)] = hashes[file];
    }
    CheckReport& report = prepared.report;
    std::int64_t sentences = 0;
    report.steps = 1;
    for (std::size_t split = 0; split < splitNames.size(); ++split) {
        report.rows.emplace_back(splitNames[split], corpus.splits[split].sentences);
        report.steps += std::ssize(lineRanges(corpus.textFile(split), job.parts.bytes()));
        sentences += corpus.splits[split].sentences;
    }
    report.pace = StepPace::spreading(sentences, report.steps);
    report.diskBytes = static_cast<std::uint64_t>(job.recipe.vocabularySize) * 64;
    if (corpus.splits[0].sentences > job.recipe.maxSentences)
        report.notes.push_back(
            msg("It trains on a sample of %1.", countOf(job.recipe.maxSentences, "sentence")));
}

PreparedJob prepareTokenizer(const Job& given, Preparation, const Progress& progress)
{
    auto job = given.as<TokenizerJob>();
    PreparedJob prepared;
    blaming("data.corpus", [&] { prepareTrainingText(job, prepared, progress); });
    if (job.run.name.empty())
        job.run.name = nameAfterFolder(job.corpus, "tokenizer");
    prepared.job = Job::from(job);
    return prepared;
}

Job encodingForTokenizer(const Job& finished, const Path& output)
{
    std::string name = finished.value("name");
    if (constexpr std::string_view suffix = "-tokenizer"; name.ends_with(suffix))
        name.resize(name.size() - suffix.size());
    Job next(jobType(EncodeJob::typeName));
    next.set("name", name + "-tokens", {});
    next.set("data.corpus", finished.value("data.corpus"), {});
    next.set("data.tokenizer", output.string(), {});
    return next;
}

std::optional<Job> takeCorpusToLearn(const std::optional<Job>& edited, const Path& path)
{
    if (kindOfFolder(path) != FolderKind::Corpus)
        return std::nullopt;
    return withFileAt(edited.value_or(Job(jobType(TokenizerJob::typeName))), "data.corpus", path);
}

} // namespace

void TokenizerJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.corpus", &corpus, msg("Corpus"), msg("The output folder of a corpus run."))
        .folder()
        .required();
    set.add("data.max_sentences", &recipe.maxSentences, msg("Sample size"),
            msg("It trains on a seeded sample of at most this many sentences, all held in memory."))
        .range(1, 1e10);
    set.add("model.type", &recipe.type, msg("Type"), msg("sentencepiece's algorithm."))
        .oneOf({"unigram", "bpe"});
    set.add("model.vocab_size", &recipe.vocabularySize, msg("Vocabulary size"),
            msg("The number of tokens, including the 4 special tokens and the 256 byte tokens."))
        .range(261, 1e6);
    set.add("model.shrink_to_fit", &recipe.shrinkToFit, msg("Shrink to fit"),
            msg("Takes fewer pieces when the corpus does not give that many, instead of failing."));
    set.add("model.coverage", &recipe.coverage, msg("Character coverage"),
            msg("The fraction of the text whose characters get tokens. The rest falls back to "
                "bytes."))
        .range(0.98, 1);
    set.add("model.longest_piece", &recipe.longestPiece, msg("Longest piece"),
            msg("In characters."))
        .range(1, 512)
        .advanced();
    set.add("model.split_digits", &recipe.splitDigits, msg("Split digits"),
            msg("Makes each digit a token of its own."))
        .advanced();
    set.add("model.add_prefix", &recipe.addPrefix, msg("Add prefix space"),
            msg("Tokenizes a sentence's first word as if a space stood before it."))
        .advanced();
    parts.describe(set);
}

JobType TokenizerJob::type()
{
    return {
        .name = typeName,
        .title = msg("Train a tokenizer"),
        .summary =
            msg("Learns a sentencepiece vocabulary from a corpus, and measures it on every split."),
        .mainFile = "data.corpus",
        .mainFileAdvice = msg(
            "The output folder of a corpus run. To start from text files, build a corpus first."),
        .mainCurves = {"speed/examples_per_second"},
        .options = optionsOf<TokenizerJob>(),
        .prepare = prepareTokenizer,
        .dataForm = corpusFolderForm,
        .takePath = takeCorpusToLearn,
        .run = trainAndMeasureTokenizer,
        .nextStep = NextStep{msg("Encode the corpus…"), encodingForTokenizer},
        .tokens = JobType::Tokens::InOutput};
}

} // namespace lathe
