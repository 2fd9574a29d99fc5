#include "jobs/match/review_folder.h"

#include "base/hash.h"
#include "base/strings.h"
#include "data/tables/writers/table_writer.h"
#include "jobs/match/match_job.h"
#include "linkage/decisions/relation_choice.h"
#include "system/file_lock.h"

namespace lathe {
namespace {

constexpr const char* reviewFolderName = "review";

SampledPrecision withWilsonInterval(SampledPrecision sample)
{
    constexpr double z = 1.959964;
    const auto count = static_cast<double>(sample.answered);
    const auto correct = static_cast<double>(sample.correct);
    if (sample.answered > 0) {
        const double margin = z * std::sqrt(correct * (count - correct) / count + z * z / 4);
        sample.lower = std::max(0.0, (correct + z * z / 2 - margin) / (count + z * z));
        sample.upper = std::min(1.0, (correct + z * z / 2 + margin) / (count + z * z));
    }
    return sample;
}

} // namespace

ReviewFolder::ReviewFolder(const RunFolder& run, const MatchStore& store, const RecordIds& ids)
    : m_folder(run.path() / reviewFolderName), m_store(store), m_ids(ids)
{
    const auto job = run.job().as<MatchJob>();
    m_relation = relationNamed(job.relation).value_or(Relation());
    const auto read = [&](const Path& file, Relation relation) {
        return readLabels(file, {.header = "yes", .asks = false}, ids, relation, {}).labels;
    };
    m_labels = pathExists(m_folder / "labels.csv") ? read(m_folder / "labels.csv", m_relation)
                                                   : store.labels();
    // A pair that the user could not decide in the round before is not asked again.
    const Path before = job.previous.parent_path() / reviewFolderName / "unsure.csv";
    if (pathExists(m_folder / "unsure.csv"))
        m_unsure = read(m_folder / "unsure.csv", {});
    else if (run.result().contains("reused_candidates") && pathExists(before))
        m_unsure = read(before, {});
    for (const auto& [pair, isMatch] : m_labels)
        m_answers[pair.key()] = isMatch ? ReviewAnswer::Yes : ReviewAnswer::No;
    std::erase_if(m_unsure, [&](const PairLabel& each) {
        return !m_answers.emplace(each.pair.key(), ReviewAnswer::Unsure).second;
    });
}

ReviewState ReviewFolder::answer(const RunFolder& run, const MatchStore& store,
                                 const RecordIds& ids, RecordPair pair, ReviewAnswer answer)
{
    createFolders(run.path() / reviewFolderName);
    const FileLock lock = FileLock::acquire(run.path() / reviewFolderName / ".lock");
    ReviewFolder folder(run, store, ids);
    for (std::vector<PairLabel>* list : {&folder.m_labels, &folder.m_unsure})
        std::erase_if(*list, [&](const PairLabel& each) { return each.pair == pair; });
    if (answer != ReviewAnswer::None)
        (answer == ReviewAnswer::Unsure ? folder.m_unsure : folder.m_labels)
            .push_back({pair, answer != ReviewAnswer::No});
    folder.m_answers[pair.key()] = answer;
    const std::vector<PairLabel>& labels = folder.m_labels;
    if (const auto found =
            findContradiction(labels, ids.size(), ids.isOneTable(), folder.m_relation))
        throw InputError(
            sentences({msg("This answer was not stored."),
                       describeContradiction(
                           *found, labels[found->label].pair, ids,
                           placeInTable(folder.m_folder / "labels.csv",
                                        static_cast<std::int64_t>(found->other) + 2, true))}));
    // A pair in both files counts as labelled, so a kill between the two loses no yes or no.
    replaceFile(folder.m_folder / "labels.csv", folder.asCsv(labels, true));
    replaceFile(folder.m_folder / "unsure.csv", folder.asCsv(folder.m_unsure, false));
    return folder.state();
}

std::string ReviewFolder::asCsv(const std::vector<PairLabel>& labels, bool withAnswers) const
{
    std::string text = withAnswers ? "left_id,right_id,label\n" : "left_id,right_id\n";
    for (const auto& [pair, isMatch] : labels) {
        text.append(csvValue(m_ids[pair.left])).append(",").append(csvValue(m_ids[pair.right]));
        text += !withAnswers ? "\n" : isMatch ? ",1\n" : ",0\n";
    }
    return text;
}

ReviewAnswer ReviewFolder::answerFor(RecordPair pair) const
{
    const auto found = m_answers.find(pair.key());
    return found == m_answers.end() ? ReviewAnswer::None : found->second;
}

ReviewState ReviewFolder::state() const
{
    const std::int64_t yes = std::ranges::count(m_labels, true, &PairLabel::isMatch);
    // Only an unbroken run of answers from the sample's start is random: pairs further on were
    // answered because they were in doubt.
    SampledPrecision precision;
    for (const std::uint32_t number : m_store.rows<std::uint32_t>("sample")) {
        const ReviewAnswer answer = answerFor(m_store.pairAt(number).pair);
        if (answer == ReviewAnswer::None)
            break;
        precision.answered += answer == ReviewAnswer::Unsure ? 0 : 1;
        precision.correct += answer == ReviewAnswer::Yes ? 1 : 0;
    }
    const Path file = m_folder / "labels.csv";
    return {m_store.about().labels,        yes,
            std::ssize(m_labels) - yes,    std::ssize(m_unsure),
            withWilsonInterval(precision), pathExists(file) ? file : Path()};
}

Path ReviewFolder::frozenLabels() const
{
    if (m_labels.empty())
        throw InputError(msg("There are no labels to learn from yet. Answer some pairs first."));
    const std::string text = asCsv(m_labels, true);
    Path file = m_folder / ("labels-" + hashOf(text).substr(0, 12) + ".csv");
    createFolders(m_folder);
    replaceFile(file, text);
    return file;
}

} // namespace lathe
