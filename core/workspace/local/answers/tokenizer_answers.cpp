#include "workspace/local/answers/tokenizer_answers.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "options/shared_options.h"
#include "text/unicode.h"
#include "workspace/local/answers/tokenizer_sources.h"

#include <cmath>

namespace lathe {
namespace {

std::shared_ptr<const Inspector> recentInspector(const std::string& location,
                                                 const InspectionContext& context)
{
    return context.recent.get(location,
                              [&] { return Inspector(loadTokenizer(location, context.progress)); });
}

TokenizerFacts openTokenizer(const OpenTokenizer& question, const InspectionContext& context)
{
    const std::string& location = question.location;
    const auto inspector = context.recent.reload(
        location, [&] { return Inspector(loadTokenizer(location, context.progress)); });
    return {location, inspector->kind(), inspector->kindName(), inspector->entries().size(),
            reloadLearnedMerges(location, context.recent)};
}

ExplainText::Answer explainText(const ExplainText& question, const InspectionContext& context)
{
    ExplainText::Answer answer;
    for (const std::string& location : question.locations) {
        const auto inspector = recentInspector(location, context);
        ExplainedText& text = answer.emplace_back(ExplainedText{inspector->explain(question.text)});
        for (const auto* pieces : {&text.explanation.tokens, &text.explanation.steps}) {
            for (const Piece& piece : *pieces)
                text.entries.try_emplace(piece.id, inspector->entry(piece.id));
        }
    }
    return answer;
}

/// Lower case, in which Greek's final sigma also equals the other one.
std::string caseless(std::string_view text)
{
    return replaced(toLowerCase(text), "ς", "σ");
}

void sortVocabulary(std::vector<const VocabularyEntry*>& entries, const ListVocabulary& question)
{
    using Order = ListVocabulary::Order;
    const auto sortBy = [&](auto key) {
        std::ranges::stable_sort(entries, [&](const auto* one, const auto* other) {
            return question.descending ? key(*other) < key(*one) : key(*one) < key(*other);
        });
    };
    const double last = question.descending ? -HUGE_VAL : HUGE_VAL;
    if (question.order == Order::Text)
        sortBy([](const auto& entry) { return std::string_view(entry.text); });
    else if (question.order == Order::Piece)
        sortBy([](const auto& entry) { return std::string_view(entry.piece); });
    else if (question.order == Order::Length)
        sortBy([](const auto& entry) { return characterCount(entry.text); });
    else if (question.order == Order::Score)
        sortBy([last](const auto& entry) { return std::isnan(entry.score) ? last : entry.score; });
    else if (question.descending)
        std::ranges::reverse(entries);
}

ListVocabulary::Answer listVocabulary(const ListVocabulary& question,
                                      const InspectionContext& context)
{
    const auto inspector = recentInspector(question.location, context);
    const auto id = parseInteger(trimmed(question.search));
    const std::string search = caseless(question.search);
    const auto matches = [&](const std::string& text) {
        return caseless(text).find(search) != std::string::npos;
    };
    std::vector<const VocabularyEntry*> found;
    for (const VocabularyEntry& entry : inspector->entries()) {
        context.progress.throwIfStopped();
        if (search.empty() || id == entry.id || matches(entry.text) || matches(entry.piece))
            found.push_back(&entry);
    }
    sortVocabulary(found, question);
    return pageOf(found, question.page, [](const VocabularyEntry* entry) { return *entry; });
}

FileTokenCounts countFileTokens(const CountFileTokens& question, const InspectionContext& context)
{
    const TextSource source = likelyTextSource(question.file, tableHintsFrom(question.settings));
    FileTokenCounts answer;
    for (const std::string& location : question.locations)
        answer.counts.push_back(
            countTokensOfFile(*recentInspector(location, context), source, context.progress));
    const SourceReader reader(source, context.progress);
    if (const auto& columns = reader.layout().columns; columns.size() > 1)
        answer.column = columns[reader.textColumn()];
    return answer;
}

} // namespace

InspectionAnswerers tokenizerAnswerers()
{
    InspectionAnswerers all{answerer(openTokenizer), answerer(explainText),
                            answerer(listVocabulary), answerer(countFileTokens)};
    for (const auto more : {learnedMergeAnswerers, lineTokenizerAnswerers})
        std::ranges::move(more(), std::back_inserter(all));
    return all;
}

} // namespace lathe
