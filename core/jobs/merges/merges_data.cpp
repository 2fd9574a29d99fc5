#include "jobs/merges/merges_job.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/corpus/folders.h"
#include "data/datasets/translations/translation_splits.h"
#include "data/datasets/translations/translations_version1.h"
#include "jobs/ancestry.h"
#include "options/named_files.h"

#include <cmath>

namespace lathe {
namespace {

constexpr std::int64_t fewestPairsHeldOut = 20;
constexpr std::int64_t mostPairsHeldOut = 5000;

std::string keyOfSplit(std::size_t split)
{
    return std::string("data.") + splitNames[split];
}

void readTranslations(const TranslationFile& file, TranslationReader& reader, Translations& pairs,
                      CheckReport& report, const Progress& progress)
{
    const std::size_t before = pairs.size();
    const TranslationReader::Report found = reader.read(file, pairs, progress);
    const std::string name = file.path.filename();
    if (pairs.size() == before)
        throw InputError(msg("%1 has no row with text in two languages.", file.path));
    report.addLayout(name, found.layout);
    std::vector<Message> places(found.columns.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        places[i] = msg("%1 in column %2", inQuotes(found.languages[i]),
                        inQuotes(found.layout.columns[found.columns[i]]));
    report.notes.push_back(msg("%1 has %2.", name, commaList(places)));
    if (found.emptyPairs > 0)
        report.warnings.push_back(msg("%1 has %2 with an empty side, left out.", name,
                                      countOf(found.emptyPairs, "pair")));
}

std::string hashOfTranslations(const Translations& pairs, const std::vector<std::string>& languages)
{
    Hasher hasher;
    for (const Translation& pair : pairs) {
        for (const std::size_t side : {0, 1})
            hasher.addField(languages[pair.languages[side]]).addField(pair.texts[side]);
    }
    return hasher.finish();
}

Translations drawValidation(Translations& train, const MergesJob& job,
                            const TrainedInputs& inherited)
{
    const std::int64_t count =
        std::llround(job.validationFraction * static_cast<double>(train.size()));
    if (job.run.rules == DataRules::Version1)
        return version1::holdOutTranslations(
            train, std::clamp<std::int64_t>(count, 2, mostPairsHeldOut), job.run.seed);
    const auto fewest = std::clamp<std::int64_t>(std::ssize(train) / 5, 2, fewestPairsHeldOut);
    Translations held = holdOutTranslations(train, std::clamp(count, fewest, mostPairsHeldOut),
                                            job.run.seed, inherited);
    std::ranges::move(takeUnmeasurable(held), std::back_inserter(train));
    if (held.empty() && !inherited.empty())
        throw nothingUnseen(job.filesOf(0).front().path, "data.validation");
    if (held.empty())
        throw InputError(
            msg("The training files have too few different sentences to set two aside for "
                "validation. Raise data.validation_fraction, or give data.validation."),
            "data.validation");
    return held;
}

} // namespace

MergesData::MergesData(const MergesJob& job, PreparedJob& prepared, const Progress& progress)
{
    readFiles(job, prepared, progress);
    TrainedInputs inherited = inheritedInputs(Job::from(job), splits[1].empty(), progress);
    separateSplits(job, inherited, prepared.report);

    // Forks compare these keys with their own, so they are made by the current rules in every run.
    for (Translation& pair : splits[0]) {
        for (std::size_t side = 0; job.run.rules == DataRules::Version1 && side < 2; ++side)
            pair.keys[side] = sentenceKey(pair.texts[side], DataRules::Current);
    }
    recordTrainedInputs(prepared, sentenceKeysOf(splits[0]), std::move(inherited));
    for (std::size_t split = 0; split < splits.size(); ++split) {
        if (!splits[split].empty())
            prepared.report.rows.emplace_back(splitNames[split], std::ssize(splits[split]));
        if (split > 0 && job.run.rules == DataRules::Current)
            markOverlap(split, prepared);
    }
}

void MergesData::readFiles(const MergesJob& job, PreparedJob& prepared, const Progress& progress)
{
    std::vector<NamedFile> named;
    std::vector<std::pair<std::size_t, TranslationFile>> files; // each with its split
    for (std::size_t split = 0; split < splits.size(); ++split) {
        std::ranges::move(namedFilesOf(keyOfSplit(split), job.files[split]),
                          std::back_inserter(named));
        for (TranslationFile& file : job.filesOf(split))
            files.emplace_back(split, std::move(file));
    }
    TranslationReader reader;
    std::array<std::size_t, 3> languageCounts{};
    readNamedFiles(named, [&](std::size_t i) {
        const auto& [split, file] = files[i];
        readTranslations(file, reader, splits[split], prepared.report, progress);
        languageCounts[split] = reader.languages().size();
    });
    languages = reader.languages();
    languages.resize(languageCounts[0]);
    for (std::size_t split = 0; split < splits.size(); ++split) {
        const std::string key = keyOfSplit(split);
        if (languageCounts[split] > languages.size())
            throw InputError(msg("%1 has the language %2, but the training files have %3. Set "
                                 "data.languages, or the file's own languages.",
                                 key, inQuotes(reader.languages()[languageCounts[split] - 1]),
                                 quotedList(languages)),
                             key);
        if (split > 0 && job.run.rules == DataRules::Current &&
            !takeUnmeasurable(splits[split]).empty())
            throw InputError(msg("%1 has only one sentence for a pair of languages, so finding it "
                                 "could not fail. Give it more.",
                                 key),
                             key);
        if (!splits[split].empty())
            prepared.fingerprint[key] = hashOfTranslations(splits[split], languages);
    }
}

void MergesData::separateSplits(const MergesJob& job, const TrainedInputs& inherited,
                                CheckReport& report)
{
    auto& [train, validation, test] = splits;
    const bool isCurrent = job.run.rules == DataRules::Current;
    const std::int64_t given = std::ssize(train);
    for (std::size_t split = 2; job.dropShared && split > 0; --split)
        leftOut[split] = dropShared(train, splits[split]);
    if (isCurrent && std::ssize(train) * 2 < given)
        throw InputError(msg("%1 of the %2 training pairs share a sentence with validation or "
                             "test, and would be left out. Set data.drop_shared to false to train "
                             "on them. The result then also gives the scores without the overlap.",
                             given - std::ssize(train), given),
                         "data.drop_shared", {"false"});
    if (validation.empty() && !train.empty()) {
        validation = drawValidation(train, job, inherited);
        report.notes.push_back(msg("Validation takes %1 of the training files.",
                                   countOf(std::ssize(validation), "pair")));
        leftOut[1] = isCurrent || job.dropShared ? dropShared(train, validation) : 0;
        if (isCurrent && (leftOut[1] + leftOut[2]) * 2 > given)
            throw InputError(msg("The training files repeat their sentences so often that %1 of %2 "
                                 "would be left out to keep the splits apart. Lower "
                                 "data.validation_fraction, or give data.validation.",
                                 leftOut[1] + leftOut[2], countOf(given, "pair")),
                             "data.validation");
    }
    if (const std::int64_t shared = leftOut[1] + leftOut[2]; shared > 0)
        report.notes.push_back(
            msg("Left out of training: %1 with a sentence that validation or test has too.",
                countOf(shared, "pair")));
    if (train.size() < 2)
        throw InputError(msg("Fewer than two pairs are left to train on, once those of validation "
                             "and test are left out."),
                         "data.train");
}

void MergesData::markOverlap(std::size_t split, PreparedJob& prepared)
{
    for (Translation& pair : splits[split])
        pair.overlapsTraining = hasSentenceIn(pair, prepared.trainedInputs);
    if (const auto count = std::ranges::count(splits[split], true, &Translation::overlapsTraining);
        count > 0)
        prepared.report.notes.push_back(msg("%1 has %2 with a sentence that the model is trained "
                                            "on. The result also gives the scores without them.",
                                            keyOfSplit(split), countOf(count, "pair")));
}

} // namespace lathe
