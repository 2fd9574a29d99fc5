#include "workspace/local/answers/tokenizer_answers.h"

#include "workspace/local/answers/tokenizer_sources.h"

namespace lathe {
namespace {

MergeRecord requireMergeRecord(const std::string& location)
{
    if (const auto record = mergeRecordAt(resolvePath(location, ".")))
        return *record;
    throw InputError(msg("%1 has no learned merges.", location));
}

/// The learned merges of a run or a model, without the scores. Those are read for each question:
/// they are small, and a resumed run writes them again.
struct LoadedMerges {
    static constexpr std::size_t mostExamples = 3;

    MergeRecord record;
    MergeBase base;
    std::vector<KeptSentence> sentences;
    std::vector<std::vector<std::uint32_t>> examples; ///< for each pair, sentences that hold it

    explicit LoadedMerges(const std::string& location)
        : record(requireMergeRecord(location)), base(MergeBase::read(record.folder())),
          sentences(record.sentences(base.config)), examples(base.pairs.size())
    {
        for (std::uint32_t i = 0; i < sentences.size(); ++i) {
            for (const std::int32_t pair :
                 base.pairs.pairsOf(base.tokenize(sentences[i].text, 0).tokens)) {
                if (pair != PairIndex::absent && examples[pair].size() < mostExamples &&
                    std::ranges::count(examples[pair], i) == 0)
                    examples[pair].push_back(i);
            }
        }
    }

    /// The text of a pair's two tokens.
    std::pair<std::string_view, std::string_view> textsOf(std::size_t pair) const
    {
        return {base.inspector->entry(base.pairs.left(pair)).text,
                base.inspector->entry(base.pairs.right(pair)).text};
    }

    /// The sentences that hold a pair, those in `language` first.
    std::vector<std::string> examplesOf(std::size_t pair, std::size_t language) const
    {
        std::vector<std::string> texts;
        for (const bool inLanguage : {true, false}) {
            for (const std::uint32_t example : examples[pair]) {
                if ((sentences[example].language == language) == inLanguage)
                    texts.push_back(sentences[example].text);
            }
        }
        return texts;
    }
};

std::shared_ptr<const LoadedMerges> recentMerges(const std::string& location,
                                                 const InspectionContext& context)
{
    return context.recent.get(location, [&] { return LoadedMerges(location); });
}

ListMergeSteps::Answer listMergeSteps(const ListMergeSteps& question, const InspectionContext&)
{
    return requireMergeRecord(question.location).steps();
}

SentenceEdges scoreSentenceEdges(const ScoreSentenceEdges& question,
                                 const InspectionContext& context)
{
    const auto merges = recentMerges(question.location, context);
    const MergeBase& base = merges->base;
    WireReader::require(question.language.value_or(0) < base.config.languages.size());
    const TokenizedSentence sentence = base.tokenize(question.text, question.language);
    SentenceEdges answer{sentence.language,
                         {},
                         merges->record.scores(question.step, base).explainEdges(base, sentence)};
    for (const TokenId id : sentence.tokens)
        answer.tokens.push_back(base.inspector->entry(id).text);
    return answer;
}

LearnedMergePage listLearnedMerges(const ListLearnedMerges& question,
                                   const InspectionContext& context)
{
    using Order = ListLearnedMerges::Order;
    const auto merges = recentMerges(question.location, context);
    const MergeBase& base = merges->base;
    const std::size_t languages = base.config.languages.size();
    WireReader::require(question.language < languages);
    const PairScores scores = merges->record.scores(question.step, base);
    const auto score = [&](std::size_t pair) { return scores.score(pair, question.language); };
    const auto count = [&](std::size_t pair) {
        return base.pairCounts[pair * languages + question.language];
    };
    std::vector<std::size_t> pairs;
    for (std::size_t pair = 0; pair < base.pairs.size(); ++pair) {
        if (score(pair) > 0 && count(pair) > 0)
            pairs.push_back(pair);
    }
    std::ranges::stable_sort(pairs, [&](std::size_t one, std::size_t other) {
        if (question.descending)
            std::swap(one, other);
        return question.order == Order::Score   ? score(one) < score(other)
               : question.order == Order::Count ? count(one) < count(other)
                                                : merges->textsOf(one) < merges->textsOf(other);
    });
    LearnedMergePage answer{pageOf(pairs, question.page, [&](std::size_t pair) {
        const auto [left, right] = merges->textsOf(pair);
        return LearnedMerge{
            pair,        std::string(left), std::string(right),
            score(pair), count(pair),       merges->examplesOf(pair, question.language)};
    })};
    if (const auto found = std::find(pairs.begin(), pairs.end(), question.followedPair);
        found != pairs.end())
        answer.followedRow = found - pairs.begin();
    return answer;
}

} // namespace

std::optional<LearnedMergeFacts> reloadLearnedMerges(const std::string& location,
                                                     RecentValues& recent)
{
    try {
        if (!mergeRecordAt(resolvePath(location, ".")))
            return std::nullopt;
        const auto merges = recent.reload(location, [&] { return LoadedMerges(location); });
        const std::vector<KeptSentence>& sentences = merges->sentences;
        return LearnedMergeFacts{merges->base.config.languages, merges->base.config.merging,
                                 sentences.empty() ? "" : sentences[sentences.size() / 2].text};
    } catch (const Error& error) {
        return LearnedMergeFacts{.problem = error.message()};
    }
}

InspectionAnswerers learnedMergeAnswerers()
{
    return {answerer(listMergeSteps), answerer(scoreSentenceEdges), answerer(listLearnedMerges)};
}

} // namespace lathe
