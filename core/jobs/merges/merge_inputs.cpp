#include "jobs/merges/merge_inputs.h"

#include "base/numbers.h"
#include "base/strings.h"

#include "jobs/model_source.h"
#include "options/fingerprint.h"
#include "system/file_manifest.h"

#include <unordered_set>

namespace lathe {
namespace {

constexpr std::size_t mostPairsKept = 30'000;
constexpr const char* tokenizerHashFile = "tokenizer.sha256";

void trainBaseTokenizer(const Translations& pairs, const MergesJob& job, const Path& folder,
                        const Progress& progress)
{
    TrainingText text{folder / "train.txt"};
    std::string lines;
    for (const Translation& pair : pairs) {
        for (const std::string& sentence : pair.texts)
            lines += replaced(sentence, "\n", " ") + "\n";
    }
    text.sentences = 2 * std::ssize(pairs);
    text.characters = static_cast<std::int64_t>(characterCount(lines));
    File::create(text.file).write(lines);
    TokenizerRecipe recipe = job.base;
    recipe.seed = job.run.seed;
    recipe.rules = job.run.rules;
    replaceFile(folder / "tokenizer.model",
                trainTokenizer(text, recipe, folder / "scratch", progress));
    std::filesystem::remove(folder / "scratch");
    std::filesystem::remove(text.file);
}

/// The sentences to store in the MergeRecord: evenly spaced samples of validation and of train,
/// without duplicates.
std::vector<KeptSentence> sentencesToKeep(const std::array<Translations, 3>& splits)
{
    std::vector<KeptSentence> kept;
    std::unordered_set<std::string_view> seen;
    for (const std::size_t split : {1, 0}) {
        const std::size_t count = std::min(splits[split].size(), mostPairsKept);
        for (std::size_t i = 0; i < count; ++i) {
            const Translation& pair = splits[split][i * splits[split].size() / count];
            for (const std::size_t side : {0, 1}) {
                if (seen.insert(pair.texts[side]).second)
                    kept.push_back({pair.texts[side], pair.languages[side]});
            }
        }
    }
    return kept;
}

bool hasWholeTokenizer(const Path& folder, DataRules rules)
{
    return std::filesystem::exists(folder / tokenizerHashFile) &&
           readFile(folder / tokenizerHashFile) == hashFiles(tokenizerFiles(folder, rules), {});
}

/// Trains or copies the base tokenizer into the run's folder. The result is deterministic, so a
/// damaged tokenizer can be made again.
void makeBaseTokenizer(RunContext& run, const MergesJob& job, const Translations& train)
{
    const Path record = run.folder().merges();
    PendingFolder draft(record / "tokenizer");
    run.enterStage(msg("Making the base tokenizer"));
    if (!job.training.startFrom.empty())
        copyTokenizer(job.training.startFrom, draft.path(), job.run.rules);
    else if (job.tokenizer.empty())
        trainBaseTokenizer(train, job, draft.path(), run.cancellable());
    else
        copyTokenizer(job.fetchTokenizer(run.cancellable()), draft.path(), job.run.rules);
    copyTokenizer(draft.path(), record, job.run.rules);
    replaceFile(record / tokenizerHashFile, hashFiles(tokenizerFiles(record, job.run.rules), {}));
}

} // namespace

MergeInputs::MergeInputs(RunContext& run, const MergesJob& job)
{
    PreparedJob reread;
    MergesData data(job, reread, run.cancellable());
    for (const auto& [key, hash] : reread.fingerprint.items())
        requireUnchanged(key, hash, run.fingerprint(), key);
    const MergeRecord record(run.folder().merges());
    if (run.place().isRankZero() && !hasWholeTokenizer(record.folder(), job.run.rules))
        makeBaseTokenizer(run, job, data.splits[0]);

    run.enterStage(msg("Counting pairs of tokens"));
    base.inspector =
        std::make_shared<const Inspector>(Tokenizer::load(record.folder(), job.run.rules));
    base.config = job.model;
    base.config.rules = job.run.rules;
    base.skipsUnknown = job.run.rules == DataRules::Current;
    base.config.languages = data.languages;
    base.config.vocabulary = base.inspector->tokenizer().vocabularySize();
    const Progress progress = run.cancellable();
    for (const Translation& pair : data.splits[0]) {
        progress.throwIfStopped();
        for (const std::size_t side : {0, 1})
            training.push_back(base.tokenize(pair.texts[side], pair.languages[side]));
    }
    if (job.training.startFrom.empty()) {
        base.count(training);
    } else {
        MergeBase start = MergeBase::read(job.training.startFrom);
        base.pairs = std::move(start.pairs);
        base.pairCounts = std::move(start.pairCounts);
        base.tokenOdds = std::move(start.tokenOdds);
    }
    if (run.place().isRankZero()) {
        record.writeSentences(sentencesToKeep(data.splits));
        base.write(record.folder());
    }
    run.log("The base tokenizer has " + countOf(base.config.vocabulary, "piece").english() +
            ", and " + countOf(std::ssize(base.pairs), "pair").english() + " of them may merge.");
    splits = std::move(data.splits);
    splits[0] = {};
    leftOut = data.leftOut;
}

} // namespace lathe
