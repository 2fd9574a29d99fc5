#include "workspace/local/answers/tokenizer_answers.h"

#include "models/sidecar/model_kind.h"
#include "runs/run_folder.h"
#include "text/merge_tree.h"
#include "workspace/local/answers/tokenizer_sources.h"

#include <cmath>

namespace lathe {
namespace {

Json pieceAsJson(const Piece& piece, const Inspector& inspector)
{
    const bool known = piece.id != noToken;
    return {{"begin", piece.begin},
            {"end", piece.end},
            {"id", known ? Json(piece.id) : Json()},
            {"piece", known ? Json(inspector.entry(piece.id).piece) : Json()}};
}

/// Adds BPE's initial symbols, and its merges in the order in which they were applied.
void addMergeSteps(const MergeTree& tree, const Inspector& inspector, Json& json)
{
    json.update({{"symbols", Json::array()}, {"merges", Json::array()}});
    for (const std::size_t node : tree.tokensAfter(0))
        json["symbols"].push_back(pieceAsJson(tree.nodes[node].piece, inspector));
    for (const std::size_t node : tree.merges) {
        const Piece& piece = tree.nodes[node].piece;
        json["merges"].emplace_back(pieceAsJson(piece, inspector))["rank"] =
            std::llround(piece.score);
    }
}

Json explanationAsJson(const Inspector& inspector, std::string_view line)
{
    const Explanation found = inspector.explain(line);
    Json json{{"text", found.text}, {"tokens", Json::array()}};
    for (const Piece& token : found.tokens)
        json["tokens"].push_back(pieceAsJson(token, inspector));
    if (found.kind == ModelKind::Bpe) {
        addMergeSteps(MergeTree(found), inspector, json);
        return json;
    }
    Json& lattice = json["lattice"] = Json::array();
    for (const Piece& edge : found.steps)
        lattice.emplace_back(pieceAsJson(edge, inspector))
            .update({{"score", edge.score}, {"chosen", edge.chosen}});
    return json;
}

Json edgesAsJson(const MergeModel& model, const PairScores& scores,
                 const TokenizedSentence& sentence)
{
    Json json{{"language", model.base.config.languages[sentence.language]},
              {"ids", model.table.merge(sentence)},
              {"base_ids", sentence.tokens},
              {"pieces", Json::array()},
              {"edges", Json::array()}};
    for (const TokenId id : sentence.tokens)
        json["pieces"].push_back(model.base.inspector->entry(id).piece);
    for (const EdgeVerdict& edge : scores.explainEdges(model.base, sentence)) {
        constexpr std::array outcomes{"forbidden", "not positive", "beaten", "chosen"};
        Json& item = json["edges"].emplace_back(
            Json{{"outcome", outcomes[static_cast<std::size_t>(edge.outcome)]}});
        if (edge.outcome != EdgeVerdict::Outcome::Forbidden)
            item.update({{"score", edge.score()},
                         {"hashed", edge.hashed},
                         {"language", edge.language},
                         {"low_rank", edge.lowRank},
                         {"marginal", edge.marginal},
                         {"beaten_by_left", edge.beatenByLeft},
                         {"beaten_by_right", edge.beatenByRight}});
    }
    return json;
}

/// What `lathe tokenize` has loaded: a plain tokenizer, or a model with learned merges.
struct LineTokenizer {
    std::optional<Inspector> plain;
    std::optional<MergeModel> model;
    std::optional<std::size_t> language;
    std::optional<PairScores> scores; ///< of `model`, when lines are to be explained

    LineTokenizer(const OpenLineTokenizer& options, const Progress& progress)
    {
        const Path folder = outputIfRun(resolvePath(options.location, "."));
        if (mergeRecordAt(folder) && !std::filesystem::exists(folder / pairScoresFileName))
            throw InputError(
                msg("%1 is not a whole model. Give a run's output, or one of its checkpoints.",
                    folder));
        if (kindOfModel(folder) != KindOfModel::Merges) {
            plain.emplace(loadTokenizer(options.location, progress));
            return;
        }
        language = model.emplace(folder).base.config.language(options.language);
        if (options.explains)
            scores = PairScores::read(folder / pairScoresFileName, model->base);
    }

    TokenIds ids(std::string_view line) const
    {
        return model ? model->table.merge(model->base.tokenize(line, language))
                     : plain.value().tokenizer().encode(line);
    }

    std::string explanation(std::string_view line) const
    {
        return dumpJson(
            model ? edgesAsJson(*model, scores.value(), model->base.tokenize(line, language))
                  : explanationAsJson(plain.value(), line),
            -1);
    }
};

bool openLineTokenizer(const OpenLineTokenizer& question, const InspectionContext& context)
{
    return context.recent
        .reload(encoded(question), [&] { return LineTokenizer(question, context.progress); })
        ->model.has_value();
}

/// Applies a method of LineTokenizer to each line, up to one that fails.
template <typename Question, typename Method>
typename Question::Answer answerEachLine(const Question& question, const InspectionContext& context,
                                         Method method)
{
    const auto tokenizer = context.recent.get(encoded(question.tokenizer), [&] {
        return LineTokenizer(question.tokenizer, context.progress);
    });
    typename Question::Answer answer;
    try {
        for (const std::string& line : question.lines)
            answer.push_back(std::invoke(method, *tokenizer, line));
    } catch (const std::exception&) {
        if (answer.empty())
            throw;
    }
    return answer;
}

TokenizeLines::Answer tokenizeLines(const TokenizeLines& question, const InspectionContext& context)
{
    return answerEachLine(question, context, &LineTokenizer::ids);
}

ExplainLines::Answer explainLines(const ExplainLines& question, const InspectionContext& context)
{
    WireReader::require(question.tokenizer.explains);
    return answerEachLine(question, context, &LineTokenizer::explanation);
}

} // namespace

InspectionAnswerers lineTokenizerAnswerers()
{
    return {answerer(openLineTokenizer), answerer(tokenizeLines), answerer(explainLines)};
}

} // namespace lathe
