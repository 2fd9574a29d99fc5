#include "jobs/merges/merges_job.h"

#include "base/strings.h"
#include "data/corpus/folders.h"
#include "data/datasets/translations/language_names.h"
#include "jobs/merges/merges_questions.h"
#include "jobs/model_source.h"
#include "jobs/starting_point.h"
#include "jobs/step_plan.h"
#include "models/hub/hub.h"
#include "options/named_files.h"
#include "system/file_manifest.h"

namespace lathe {
namespace {

void describeTranslationFile(OptionSet& set, TranslationFile& file)
{
    set.add("data.languages", &file.languages, msg("Languages"),
            msg("The language of each column, in order. By default from the header, or from a file "
                "name such as en-ja.tsv."));
    set.add("data.columns", &file.columns, msg("Columns"),
            msg("Those with the sentences; the first is paired with each other one. By default "
                "those named after languages, or the only ones with text."));
    describeTableHints(set, file.hints);
}

/// Throws if most sampled pairs have a sentence of only unknown tokens. The model skips unknown
/// tokens, so such a pair teaches nothing.
void requireKnownTokens(const Inspector& inspector, const Translations& pairs)
{
    const auto isUnknown = [&](const std::string& text) {
        TokenIds tokens = inspector.tokenizer().encode(text);
        removeUnknownTokens(tokens, inspector);
        return tokens.empty();
    };
    const std::size_t sampled = std::min<std::size_t>(pairs.size(), 500);
    std::size_t lost = 0;
    for (std::size_t i = 0; i < sampled; ++i)
        lost += std::ranges::any_of(pairs[i * pairs.size() / sampled].texts, isUnknown) ? 1 : 0;
    if (lost * 2 > sampled)
        throw InputError(
            msg("In %1% of the training pairs, the tokenizer knows nothing of a sentence. Choose "
                "one for these languages, or leave model.tokenizer out to train one.",
                100 * lost / sampled));
}

/// Checks and fingerprints model.tokenizer, and returns its vocabulary size.
std::int64_t prepareGivenTokenizer(const MergesJob& job, const Translations& train,
                                   Preparation preparation, PreparedJob& prepared,
                                   const Progress& progress)
{
    if (preparation == Preparation::Check && !job.tokenizer.starts_with('/') &&
        !findCachedModel(job.tokenizer, "main", HubParts::Tokenizer, job.run.rules)) {
        prepared.report.warnings.push_back(msg("The tokenizer is not on this machine, so it was "
                                               "not checked. The launch downloads it."));
        return job.base.vocabularySize;
    }
    const Path path = job.fetchTokenizer(progress);
    const Inspector inspector(Tokenizer::load(path, job.run.rules));
    if (job.run.rules == DataRules::Current)
        requireKnownTokens(inspector, train);
    prepared.fingerprint["tokenizer"] =
        hashFiles(std::filesystem::is_directory(path) ? tokenizerFiles(path, job.run.rules)
                                                      : std::vector{path},
                  progress);
    return inspector.tokenizer().vocabularySize();
}

/// Checks the base tokenizer, and returns its vocabulary size. A fork keeps its parent's tokenizer
/// and token pairs.
std::int64_t prepareBaseTokenizer(MergesJob& job, const MergesData& data, Preparation preparation,
                                  PreparedJob& prepared, const Progress& progress)
{
    const auto start = prepareStart(Job::from(job),
                                    {"model.merging", "model.vocab_size", "model.type",
                                     "model.coverage", "model.dim", "model.min_count",
                                     "model.residual", "model.buckets", "model.rank"},
                                    prepared, progress);
    if (start && start->languages != data.languages)
        throw unfitStart(msg("they have the languages %1, and the data has %2",
                             quotedList(start->languages), quotedList(data.languages)));
    if (start && !job.tokenizer.empty())
        throw unfitStart(
            msg("they bring their own tokenizer, so model.tokenizer must be left out"));
    if (job.tokenizer.empty())
        return start && start->vocabulary ? start->vocabulary->size : job.base.vocabularySize;
    return blaming("model.tokenizer", [&] {
        return prepareGivenTokenizer(job, data.splits[0], preparation, prepared, progress);
    });
}

PreparedJob prepareMerges(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<MergesJob>();
    PreparedJob prepared;
    CheckReport& report = prepared.report;
    const MergesData data(job, prepared, progress);
    const std::int64_t rows = std::ssize(data.splits[0]);
    if (job.training.batchSize < 2)
        throw InputError(msg("A batch needs two pairs or more, as each is told from the others."),
                         "training.batch_size");
    StepPlan(job.training, rows, job.run.seed).describeIn(report);
    if (report.steps < 100)
        report.warnings.push_back(msg("There are only %1 steps. For so few pairs, lower "
                                      "training.batch_size or raise training.epochs.",
                                      report.steps));
    if (job.compute.precision != "auto" && job.compute.precision != "fp32")
        report.warnings.emplace_back(
            msg("compute.precision has no effect: a merges job computes in fp32."));
    const std::int64_t vocabulary =
        prepareBaseTokenizer(job, data, preparation, prepared, progress);
    // Disk estimate: a sentence pair adds about five new token pairs, and five model folders hold
    // four tensors of the embedding table's size each.
    const std::int64_t merged =
        job.model.merging ? std::min(job.model.buckets, rows * 5 / job.model.minCount) : 0;
    report.diskBytes = static_cast<std::uint64_t>((vocabulary + merged) * job.model.dim) * 4 * 20;
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.filesOf(0).front().path);
    prepared.job = Job::from(job);
    return prepared;
}

DataForm mergesForm(const Job& given)
{
    const TranslationFile file = given.as<MergesJob>().filesOf(0).front();
    return {likelyTranslationHints(file),
            {{msg("By position")}, {msg("Sentences"), "data.columns"}},
            file.path};
}

void describeMergeModel(OptionSet& set, MergesJob& job)
{
    set.add("model.merging", &job.model.merging, msg("Learn merges"),
            msg("When off, the model is a plain static embedding, as a baseline."));
    set.add("model.vocab_size", &job.base.vocabularySize, msg("Vocabulary size"),
            msg("Tokens in the base tokenizer that the run trains, or fewer if the text does not "
                "give that many."))
        .range(261, 1e6);
    set.add("model.type", &job.base.type, msg("Base tokenizer type"),
            msg("sentencepiece's algorithm for the base tokenizer."))
        .oneOf({"unigram", "bpe"})
        .advanced();
    set.add("model.coverage", &job.base.coverage, msg("Character coverage"),
            msg("The fraction of the text whose characters get tokens in the base tokenizer."))
        .range(0.98, 1)
        .advanced();
    set.add("model.tokenizer", &job.tokenizer, msg("Base tokenizer"),
            msg("A tokenizer's file, folder or hub name, to take instead of training one."))
        .model({})
        .optional();
    set.add("model.dim", &job.model.dim, msg("Embedding size"),
            msg("The dimension of each token's embedding."))
        .range(1, 8192);
    set.add("model.min_count", &job.model.minCount, msg("Minimum pair count"),
            msg("A pair of tokens that is rarer in the training text never merges."))
        .range(1, 1e9);
    set.add("model.residual", &job.model.residual, msg("Residual embeddings"),
            msg("A merged token's embedding is the sum of its two tokens' plus a learned vector. "
                "When off, it is that vector alone."))
        .advanced();
    set.add("model.buckets", &job.model.buckets, msg("Hash buckets"),
            msg("Pairs of tokens are hashed to this many merge scores and embeddings."))
        .range(1, 1e9)
        .advanced();
    set.add("model.rank", &job.model.rank, msg("Rank"),
            msg("The rank of the low-rank term in the merge score."))
        .range(1, 4096)
        .advanced();
    set.add("model.bias", &job.initialBias, msg("Initial bias"),
            msg("The initial value of each language's bias in the merge score."))
        .range(-100, 100)
        .advanced();
    set.add("model.spread", &job.initialStandardDeviation, msg("Initial standard deviation"),
            msg("The token embeddings are initialised with this standard deviation."))
        .range(1e-6, 100)
        .advanced();
    set.add("model.scale", &job.scale, msg("Logit scale"),
            msg("Multiplies the cosine similarities in the contrastive loss. It is the inverse "
                "temperature."))
        .range(0.01, 1000)
        .advanced();
}

} // namespace

void MergesJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.train", &files[0], msg("Training files"),
            msg("Tables of translations. A file may be a mapping of path and its own languages, "
                "columns and so on."))
        .required();
    set.add("data.validation", &files[1], msg("Validation files"),
            msg("Used to choose the best step. By default, a part of the training files."))
        .advanced();
    set.add("data.test", &files[2], msg("Test files"),
            msg("Scored once, at the end, with the best weights."))
        .optional();
    describeTranslationFile(set, reading);
    describeValidationFraction(set, validationFraction);
    set.info("data.validation_fraction").help =
        msg("The fraction of the pairs that is held out when there is no validation file: at least "
            "20 or a fifth, and at most 5,000.");
    set.add("data.drop_shared", &dropShared, msg("Drop shared sentences"),
            msg("Leaves out training pairs with a sentence of a validation or test file, whatever "
                "its case and punctuation. A validation split that Lathe draws never shares one."))
        .advanced();
    set.add("data.max_sentences", &base.maxSentences, msg("Sample size"),
            msg("The base tokenizer is trained on at most this many sentences."))
        .range(1, 1e10)
        .advanced();
    describeMergeModel(set, *this);
    training.describe(set);
    set.add("training.soft_warmup", &softWarmupFraction, msg("Soft warm-up"),
            msg("The fraction of the steps, at the start, in which every pair merges in part, "
                "weighted by its probability."))
        .range(0, 1)
        .advanced();
    set.add("training.merged_decay", &mergedDecay, msg("Weight decay of merged tokens"),
            msg("AdamW's weight decay for a merged token's embedding, applied in the steps that "
                "use it."))
        .range(0, 1000)
        .advanced();
    set.add("training.merged_rate", &mergedLearningRateFactor, msg("Learning rate multiplier"),
            msg("The embeddings of merged tokens train at this multiple of the learning rate."))
        .range(0, 1000)
        .advanced();
    set.add("training.telemetry_window", &telemetryWindow, msg("Telemetry window"),
            msg("Steps that one point of the merge curves covers."))
        .range(1, 1e4)
        .advanced();
    compute.describe(set);
    compute.describeTraining(set);
    set.info("compute.micro_batch").help =
        msg("Pairs whose graph is held at once, through a gradient cache. The loss still sees the "
            "whole batch. 0 is the batch.");
}

JobType MergesJob::type()
{
    return {
        .name = typeName,
        .title = msg("Learn merges"),
        .summary =
            msg("Trains sentence vectors on translations, with a tokenizer that learns which "
                "tokens to merge."),
        .mainFile = "data.train",
        .mainFileAdvice = msg("A table with a sentence and its translation in each row."),
        .mainCurves = {"train/loss", "validation/accuracy", "merges/rate", "merges/mean_marginal"},
        .options = optionsOf<MergesJob>(),
        .prepare = prepareMerges,
        .dataForm = mergesForm,
        .tableFit = {{TableShape::Pairs, 4}, {TableShape::Unknown, 3}},
        .examples = {workshopTranslationsExample()},
        .tokens = JobType::Tokens::Learned,
        .evaluatedRows = evaluatedRetrieval,
        .answerers = mergesAnswerers()};
}

std::vector<TranslationFile> MergesJob::filesOf(std::size_t split) const
{
    std::vector<TranslationFile> all;
    const bool several =
        std::ranges::any_of(files, [](const Json& each) { return each.size() > 1; });
    for (const auto& [name, entry] : files[split].items()) {
        TranslationFile& file = all.emplace_back(reading);
        file.path = pathOfNamedFile(entry);
        file.hints.rules = run.rules;
        // With several files, the languages in a name such as en-de.tsv override data.languages,
        // but only if it lists one of them: web-raw.tsv names no languages.
        const std::vector<std::string> named = languagesInName(file.path);
        if (several && file.columns.empty() &&
            std::ranges::find_first_of(named, file.languages) != named.end())
            file.languages = named;
        OptionSet set;
        describeTranslationFile(set, file);
        applyOwnSettings(name, entry, set, std::string("data.") + splitNames[split]);
    }
    return all;
}

Path MergesJob::fetchTokenizer(const Progress& progress) const
{
    if (!tokenizer.starts_with('/'))
        return fetchModel(tokenizer, "main", HubParts::Tokenizer, progress, run.rules).folder;
    const Path output = Path(tokenizer) / "output"; // if that is a run's folder
    return std::filesystem::is_directory(output) && tokenizerFiles(tokenizer).empty()
               ? output
               : Path(tokenizer);
}

} // namespace lathe
