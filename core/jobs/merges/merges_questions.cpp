#include "jobs/merges/merges_questions.h"

#include "jobs/merges/merges_job.h"
#include "jobs/run_model.h"
#include "kernels/dense.h"
#include "merges/compiled_table.h"
#include "merges/merge_record.h"
#include "options/fingerprint.h"
#include "runs/predictions_file.h"

#include <algorithm>

namespace lathe {
namespace {

/// The sentences that a run has kept, with their vectors under one model.
struct EmbeddedSentences {
    std::pair<Path, FileStamp> source; ///< the model's folder, as it was read
    MergeModel model;
    std::vector<KeptSentence> sentences;
    std::vector<float> vectors;

    EmbeddedSentences(const RunFolder& run, const Path& folder)
        : source(folder, FileStamp::of(folder)), model(folder),
          sentences(MergeRecord(run.merges()).sentences(model.base.config))
    {
        model.base.skipsUnknown = true;
        const std::size_t dim = model.table.dim();
        vectors.resize(sentences.size() * dim);
        for (std::size_t i = 0; i < sentences.size(); ++i)
            model.table.embed(model.base.tokenize(sentences[i].text, sentences[i].language),
                              {&vectors[i * dim], dim});
    }
};

NearestAnswer findNearest(const FindNearest& question, const RunQuestionContext& context)
{
    const Path folder = modelFolderOf(context.run);
    const auto embed = [&] { return EmbeddedSentences(context.run, folder); };
    auto embedded = context.recent.get(context.run.path(), embed);
    if (embedded->source != std::pair(folder, FileStamp::of(folder)))
        embedded = context.recent.reload(context.run.path(), embed);
    const MergeBase& base = embedded->model.base;
    const CompiledTable& table = embedded->model.table;
    const std::vector<KeptSentence>& kept = embedded->sentences;
    const TokenizedSentence sentence = base.tokenize(question.text, std::nullopt);
    NearestAnswer answer{.language = base.config.languages[sentence.language],
                         .ids = table.merge(sentence),
                         .vocabulary = base.config.vocabulary,
                         .step = stepOfModel(folder)};
    for (const TokenId id : answer.ids)
        answer.tokens.push_back(
            id < answer.vocabulary
                ? base.inspector->entry(id).text
                : base.inspector->entry(table.pairs().left(id - answer.vocabulary)).text +
                      base.inspector->entry(table.pairs().right(id - answer.vocabulary)).text);

    std::vector<float> vector(table.dim());
    table.embed(sentence, vector);
    std::vector<std::pair<float, std::size_t>> ranked;
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (kept[i].language != sentence.language || base.config.languages.size() == 1)
            ranked.emplace_back(
                -dotProduct(vector.data(), &embedded->vectors[i * vector.size()], vector.size()),
                i);
    }
    answer.searched = ranked.size();
    const auto shown = ranked.begin() + std::min<std::ptrdiff_t>(sentence.tokens.empty() ? 0 : 12,
                                                                 std::ssize(ranked));
    std::partial_sort(ranked.begin(), shown, ranked.end());
    for (auto each = ranked.begin(); each != shown; ++each)
        answer.neighbours.push_back({kept[each->second].text,
                                     base.config.languages[kept[each->second].language],
                                     -each->first});
    return answer;
}

std::vector<RetrievalMistake> listRetrievalMistakes(const ListRetrievalMistakes& question,
                                                    const RunQuestionContext& context)
{
    return readRetrievalMistakes(context.run.predictionsFile(question.split));
}

} // namespace

RunAnswerers mergesAnswerers()
{
    return {answerer(findNearest), answerer(listRetrievalMistakes)};
}

EvaluatedRows evaluatedRetrieval(const RunFolder& run, const std::string& split)
{
    EvaluatedRows found;
    const auto fault = [](const MessageArgument& place) {
        return msg("%1: this is not a row and a score.", place);
    };
    readPredictions(run.predictionsFile(split), fault, [&](const PredictionLine& line) {
        found.rows.push_back(
            {line.row, "row " + std::to_string(line.row), "row " + line.prediction, line.score});
        return true;
    });
    try {
        PreparedJob reread;
        const MergesData data(run.job().as<MergesJob>(), reread, {});
        const Json fingerprint = run.record().fingerprint;
        for (const auto& [key, hash] : reread.fingerprint.items())
            requireUnchanged(key, hash, fingerprint, key);
        const Translations& pairs = data.splits[split == "test" ? 2 : 1];
        for (std::size_t i = 0; i < std::min(pairs.size(), found.rows.size()); ++i)
            found.rows[i].texts = {pairs[i].texts[1], pairs[i].texts[0]};
    } catch (const InputError& error) {
        found.textProblem = error.message();
    }
    return found;
}

} // namespace lathe
