#include "jobs/merges_job.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "corpus/folders.h"

namespace lathe {
namespace {

constexpr std::size_t mostPairsHeldOut = 5000;

Translations readTranslations(const std::vector<TranslationFile>& files, TranslationReader& reader,
                              CheckReport& report, const Progress& progress)
{
    Translations pairs;
    for (const TranslationFile& file : files) {
        const std::size_t before = pairs.size();
        const TranslationReader::Report found = reader.read(file, pairs, progress);
        const std::string name = file.path.filename();
        if (pairs.size() == before)
            throw InputError(file.path.string() + " has no row with text in two languages.");
        report.addLayout(name, found.layout);
        std::vector<std::string> places(found.columns.size());
        for (std::size_t i = 0; i < places.size(); ++i)
            places[i] = inQuotes(found.languages[i]) + " in column " +
                        inQuotes(found.layout.columns[found.columns[i]]);
        report.notes.push_back(name + " has " + joined(places, ", ") + ".");
        if (found.emptyPairs > 0)
            report.warnings.push_back(name + " has " + countOf(found.emptyPairs, "pair") +
                                      " with an empty side, left out.");
    }
    return pairs;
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

} // namespace

MergesData::MergesData(const MergesJob& job, PreparedJob& prepared, const Progress& progress)
{
    CheckReport& report = prepared.report;
    TranslationReader reader;
    for (std::size_t split = 0; split < splits.size(); ++split) {
        const std::string key = std::string("data.") + splitNames[split];
        splits[split] = blaming(
            key, [&] { return readTranslations(job.filesOf(split), reader, report, progress); });
        if (split == 0)
            languages = reader.languages();
        else if (reader.languages() != languages)
            throw InputError(key + " has the language " + inQuotes(reader.languages().back()) +
                                 ", but the training files have " + quotedList(languages) +
                                 ". Set data.languages, or the file's own languages.",
                             key);
        if (!splits[split].empty())
            prepared.fingerprint[key] = hashOfTranslations(splits[split], languages);
    }
    auto& [train, validation, test] = splits;
    std::size_t shared = job.dropShared ? dropShared(train, test) : 0;
    if (validation.empty() && !train.empty()) {
        validation =
            holdOutTranslations(train, job.validationFraction, mostPairsHeldOut, job.run.seed);
        report.notes.push_back("Validation takes " + countOf(std::ssize(validation), "pair") +
                               " of the training files.");
    }
    shared += job.dropShared ? dropShared(train, validation) : 0;
    if (shared > 0)
        report.notes.push_back(
            "Left out of training: " + countOf(static_cast<std::int64_t>(shared), "pair") +
            " with a sentence that validation or test has too.");
    if (train.size() < 2)
        throw InputError("Fewer than two pairs are left to train on, once those of validation and "
                         "test are left out.",
                         "data.train");
    for (std::size_t split = 0; split < splits.size(); ++split) {
        if (!splits[split].empty())
            report.rows.emplace_back(splitNames[split], std::ssize(splits[split]));
    }
}

} // namespace lathe
