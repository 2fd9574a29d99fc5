#include "workspace/local/answers/inspection.h"

#include "base/hash.h"
#include "workspace/api/verdict_questions.h"

namespace lathe {
namespace {

constexpr std::size_t mostRowBytesAtOnce = 1'000'000;

ReadEvaluatedRows::Answer readEvaluatedRows(const ReadEvaluatedRows& question,
                                            const InspectionContext& context)
{
    WireReader::require(question.split == "test" || question.split == "validation");
    const std::string key = question.run / question.split;
    const auto read = [&] { return EvaluatedRows::read(RunFolder(question.run), question.split); };
    const auto all =
        question.first == 0 ? context.recent.reload(key, read) : context.recent.get(key, read);
    EvaluatedRows page{all->metric, {}, all->hash, all->file, all->textProblem};
    std::size_t bytes = 0;
    for (std::size_t i = question.first; i < all->rows.size() && bytes < mostRowBytesAtOnce; ++i)
        bytes += encoded(page.rows.emplace_back(all->rows[i])).size();
    return {std::move(page), all->rows.size()};
}

std::string hashDataFile(const HashDataFile& question, const InspectionContext& context)
{
    return hashFile(question.file, context.progress);
}

} // namespace

InspectionAnswerers verdictAnswerers()
{
    return {answerer(readEvaluatedRows), answerer(hashDataFile)};
}

} // namespace lathe
