#include "jobs/scored_rows.h"

#include "base/encoding.h"

namespace lathe {
namespace {

constexpr std::size_t longestShownCell = 1000;

using ScoredTableReader = ScoredTable (*)(const RunFolder&, const Progress&);

std::shared_ptr<const ScoredTable> scoredTableOf(const RunQuestionContext& context,
                                                 ScoredTableReader read)
{
    if (context.run.record().state != RunState::Finished)
        throw InputError(
            msg("The run %1 has not finished, so it has no scored rows yet.", context.run.id()));
    return context.recent.get(context.run.output(),
                              [&] { return read(context.run, context.progress); });
}

ListScoredRows::Answer listScoredRows(const ListScoredRows& question, const ScoredTable& table,
                                      const RunQuestionContext& context)
{
    const auto rows =
        context.recent.get(context.run.output().native() + encoded(question.selection),
                           [&] { return table.select(question.selection, context.progress); });
    return pageOf(*rows, question.page, [&](std::uint64_t index) {
        std::vector<std::string> cells = table.row(index);
        for (std::string& cell : cells) {
            if (cell.size() > longestShownCell)
                cell.replace(validUtf8Length(cell.substr(0, longestShownCell)), cell.npos, "…");
        }
        return cells;
    });
}

} // namespace

RunAnswerers scoredRowAnswerers(ScoredTableReader read)
{
    return {{ReadScoredColumns::name,
             [read](std::string_view, const RunQuestionContext& context) {
                 return encoded(scoredTableOf(context, read)->columns());
             }},
            {ListScoredRows::name,
             [read](std::string_view arguments, const RunQuestionContext& context) {
                 return encoded(listScoredRows(decoded<ListScoredRows>(arguments),
                                               *scoredTableOf(context, read), context));
             }},
            {SaveScoredRows::name,
             [read](std::string_view arguments, const RunQuestionContext& context) {
                 const auto [file, filter] = decoded<SaveScoredRows>(arguments);
                 return encoded(
                     scoredTableOf(context, read)->write(file, filter, context.progress));
             }}};
}

} // namespace lathe
