#include "jobs/match/match_answers.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"
#include "jobs/cross_encoder/cross_encoder_job.h"
#include "jobs/match/match_job.h"
#include "jobs/match/match_questions.h"
#include "jobs/match/review_folder.h"
#include "options/scheduler_options.h"

namespace lathe {
namespace {

MatchStore storeOf(const RunQuestionContext& context)
{
    if (context.run.record().state != RunState::Finished)
        throw InputError(
            msg("The run %1 has not finished, so it has no pairs to show yet.", context.run.id()));
    return MatchStore(context.run.output());
}

std::shared_ptr<const RecordIds> idsIn(const MatchStore& store, const RunQuestionContext& context)
{
    return context.recent.get(store.about().tensorsHash, [&] { return store.ids(); });
}

std::string summaryOf(const MatchStore& store, RecordIndex record)
{
    constexpr std::size_t mostBytes = 300;
    std::vector<std::string> cells = store.cellsOf(record);
    std::erase_if(cells, [](const std::string& cell) { return isMissing(cell); });
    std::string text = joined(cells, " · ");
    std::size_t length = std::min(text.size(), mostBytes);
    while (length < text.size() && (text[length] & 0xC0) == 0x80)
        ++length;
    text.resize(length);
    return text;
}

PairLine pairLineOf(const MatchStore& store, std::size_t number)
{
    const StoredPair stored = store.pairAt(number);
    return {number, stored.score / 1e6, (stored.flags & StoredPair::Match) != 0,
            summaryOf(store, stored.pair.left), summaryOf(store, stored.pair.right)};
}

Page<RecordLine> recordLinesOf(const MatchStore& store, const std::vector<RecordIndex>& records,
                               const PageRequest& page)
{
    return pageOf(records, page, [&](RecordIndex record) {
        const std::vector<std::int64_t> cluster = store.rows<std::int64_t>("clusters", record, 1);
        return RecordLine{record, record < store.about().leftRecords, store.idOf(record),
                          cluster.empty() ? std::nullopt : std::optional(cluster.front()),
                          summaryOf(store, record)};
    });
}

MatchAbout readMatchAbout(const ReadMatchAbout&, const RunQuestionContext& context)
{
    return storeOf(context).about();
}

Page<PairLine> listPairsByScore(const ListPairsByScore& question, const RunQuestionContext& context)
{
    const MatchStore store = storeOf(context);
    const std::size_t all = store.rowCount("by_score");
    std::size_t matches = 0;
    for (std::size_t end = all; matches < end;) {
        const std::size_t middle = (matches + end) / 2;
        if ((store.pairAt(store.rows<std::uint32_t>("by_score", middle, 1).at(0)).flags &
             StoredPair::Match) != 0)
            matches = middle + 1;
        else
            end = middle;
    }
    const std::size_t total = question.matches ? matches : all - matches;
    const std::size_t first = std::min<std::size_t>(question.page.first, total);
    const auto numbers = store.rows<std::uint32_t>(
        "by_score", first + (question.matches ? 0 : matches),
        std::min<std::size_t>({question.page.count, PageRequest::mostItems, total - first}));
    return {
        pageOf(numbers, {}, [&](std::uint32_t number) { return pairLineOf(store, number); }).items,
        total};
}

Page<PairLine> listCandidatesOf(const ListCandidatesOf& question, const RunQuestionContext& context)
{
    const MatchStore store = storeOf(context);
    std::vector<std::pair<std::int64_t, std::size_t>> found;
    store.forEachCandidate([&](std::size_t number, const StoredPair& stored) {
        if (stored.pair.left == question.record || stored.pair.right == question.record)
            found.emplace_back(-std::int64_t{stored.score}, number);
    });
    std::ranges::sort(found);
    return pageOf(found, question.page,
                  [&](const auto& each) { return pairLineOf(store, each.second); });
}

ExplainedPair explainPair(const ExplainPair& question, const RunQuestionContext& context)
{
    return storeOf(context).explain(question.number);
}

Page<RecordLine> findRecords(const FindRecords& question, const RunQuestionContext& context)
{
    const MatchStore store = storeOf(context);
    std::vector<RecordIndex> found;
    const auto add = [&](RecordIndex record) {
        if (std::ranges::count(found, record) == 0)
            found.push_back(record);
    };
    for (const std::size_t side : {0, 1}) {
        if (const auto record = idsIn(store, context)->find(side, question.text))
            add(*record);
    }
    const std::string wanted = categoryKey(question.text);
    store.forEachRecord([&](RecordIndex record, std::span<const std::string_view> cells) {
        context.progress.throwIfStopped();
        if (std::ranges::any_of(cells, [&](std::string_view cell) {
                return categoryKey(cell).find(wanted) != std::string::npos;
            }))
            add(record);
        return found.size() < 1000;
    });
    return recordLinesOf(store, found, question.page);
}

Page<RecordLine> listClusterOf(const ListClusterOf& question, const RunQuestionContext& context)
{
    const MatchStore store = storeOf(context);
    const std::vector<std::int64_t> clusters = store.rows<std::int64_t>("clusters");
    std::vector<RecordIndex> members;
    for (RecordIndex record = 0; question.record < clusters.size() && record < clusters.size();
         ++record) {
        if (clusters[record] == clusters[question.record])
            members.push_back(record);
    }
    return recordLinesOf(store, members, question.page);
}

NextForReview::Answer nextForReview(const NextForReview& question,
                                    const RunQuestionContext& context)
{
    const MatchStore store = storeOf(context);
    const auto ids = idsIn(store, context);
    const ReviewFolder review(context.run, store, *ids);
    NextForReview::Answer next{{}, review.state()};
    for (const std::uint32_t number :
         store.rows<std::uint32_t>(question.fromSample ? "sample" : "review")) {
        if (next.pairs.size() == question.count)
            break;
        if (review.answerFor(store.pairAt(number).pair) == ReviewAnswer::None)
            next.pairs.push_back(store.explain(number));
    }
    return next;
}

ReviewState answerPair(const AnswerPair& question, const RunQuestionContext& context)
{
    const MatchStore store = storeOf(context);
    const auto ids = idsIn(store, context);
    const auto recordOf = [&](std::size_t side, const std::string& id) {
        if (const auto record = ids->find(side, id))
            return *record;
        throw InputError(msg("This answer was not stored: %1.", ids->unknown(side, id)));
    };
    const auto pair = RecordPair::of(recordOf(0, question.leftId), recordOf(1, question.rightId));
    if (pair.left == pair.right)
        throw InputError(msg("This answer was not stored: both ids are of one record."));
    return ReviewFolder::answer(context.run, store, *ids, pair, question.answer);
}

Job encoderJobFor(const Job& match, const Path& labels)
{
    const auto own = match.as<MatchJob>();
    Job job(jobType(CrossEncoderJob::typeName));
    const auto copy = [&](const std::string& to, const std::string& from) {
        job.set(to, match.value(from), {});
    };
    job.set("name", own.run.name + "-encoder", {});
    job.set("data.train", labels.string(), {});
    job.set("data.left_id", "left_id", {});
    job.set("data.right_id", "right_id", {});
    for (const char* key : {"data.left_table", "data.left", "data.table_id", "data.left_table_id",
                            "data.right_table_id", "data.encoding", "data.sheet", "data.member"})
        copy(key, key);
    copy("data.right_table", own.hasOneTable() ? "data.left_table" : "data.right_table");
    copy("data.right", own.hasOneTable() ? "data.left" : "data.right");
    const PairColumns& columns = own.columns;
    if (!columns.tableId && (!columns.leftTableId || (!own.hasOneTable() && !columns.rightTableId)))
        throw InputError(
            msg("A cross-encoder finds the labelled records by their ids, and these tables have no "
                "id column."));
    copySchedulerOptions(match, job);
    return job;
}

Job jobFromAnswers(const JobFromAnswers& question, const RunQuestionContext& context)
{
    const MatchStore store = storeOf(context);
    const auto ids = idsIn(store, context);
    const Path labels = ReviewFolder(context.run, store, *ids).frozenLabels();
    Job job = context.run.job();
    if (question.trainsEncoder)
        return encoderJobFor(job, labels);
    job.set("data.labels", labels.string(), {});
    job.set("data.previous", context.run.output().string(), {});
    return job;
}

} // namespace

RunAnswerers matchAnswerers()
{
    RunAnswerers all = scoredRowAnswerers(readMatchedRows);
    all.insert(all.end(),
               {answerer(readMatchAbout), answerer(listPairsByScore), answerer(listCandidatesOf),
                answerer(explainPair), answerer(findRecords), answerer(listClusterOf),
                answerer(nextForReview), answerer(answerPair), answerer(jobFromAnswers)});
    return all;
}

} // namespace lathe
