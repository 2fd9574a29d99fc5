#include "jobs/corpus/corpus_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/tokenizer/tokenizer_job.h"
#include "options/named_files.h"

#include <algorithm>

namespace lathe {
namespace {

void describeReading(OptionSet& set, TextSource& source)
{
    set.add("data.text", &source.text, msg("Text column"),
            msg("For sources that are tables. By default the column called text, or the only one "
                "with text."));
    set.add(
           "data.doc_id", &source.document, msg("Document column"),
           msg("Sentences with the same value share a split. By default the column called doc_id."))
        .optional();
    describeTableHints(set, source.hints);
}

/// Says how many rows a source has, and which of its columns were read.
Message sourceNote(const std::string& source, const SourceReader& reader)
{
    const std::vector<std::string>& columns = reader.layout().columns;
    const auto document = reader.documentColumn();
    const std::string name = inQuotes(source);
    const Message rows = countOf(reader.rows(), "row");
    if (columns.size() <= 1)
        return document ? msg("The source %1 has %2 and the document in %3.", name, rows,
                              inQuotes(columns[*document]))
                        : msg("The source %1 has %2.", name, rows);
    const std::string text = inQuotes(columns[reader.textColumn()]);
    return document ? msg("The source %1 has %2, with the text in %3 and the document in %4.", name,
                          rows, text, inQuotes(columns[*document]))
                    : msg("The source %1 has %2, with the text in %3.", name, rows, text);
}

/// Reads a whole source, adds it to the fingerprint and the report, and returns its row count.
std::int64_t prepareSource(const TextSource& source, const CorpusJob& job, std::int64_t rowsBefore,
                           PreparedJob& prepared, const Progress& progress)
{
    CheckReport& report = prepared.report;
    SourceReader reader(source, progress);
    Hasher hasher;
    for (std::string batch; !(batch = reader.nextBatch(job.parts.bytes())).empty();
         ++report.steps) {
        hasher.add(batch);
        progress.report({msg("Reading the data"), rowsBefore + reader.rows()});
    }
    reader.requireRightColumn();
    reader.requireMostLinesKept();
    prepared.fingerprint[CorpusJob::fingerprintKey(source)] = hasher.finish();
    const std::string file = source.path.filename();
    report.addLayout(file, reader.layout());
    report.notes.push_back(sourceNote(source.name, reader));
    if (reader.rows() == 0)
        report.warnings.push_back(msg("%1 has no text.", file));
    report.diskBytes += reader.diskBytes();
    return reader.rows();
}

PreparedJob prepareCorpus(const Job& given, Preparation, const Progress& progress)
{
    auto job = given.as<CorpusJob>();
    if (job.sources.size() > maxSources)
        throw InputError(msg("data.sources has %1 files, but token data tells at most 256 apart. "
                             "Join some of them.",
                             job.sources.size()),
                         "data.sources");
    if (job.rules.validationFraction + job.rules.testFraction >= 1)
        throw InputError(
            msg("data.validation_fraction and data.test_fraction leave nothing to train on."),
            "data.test_fraction");
    PreparedJob prepared;
    std::int64_t rows = 0;
    const std::vector<TextSource> sources =
        blaming("data.sources", [&] { return job.textSources(); });
    readNamedFiles(namedFilesOf("data.sources", job.sources), [&](std::size_t i) {
        rows += prepareSource(sources[i], job, rows, prepared, progress);
        prepared.fingerprint["the order of data.sources"].push_back(sources[i].name);
    });
    if (rows == 0)
        throw InputError(msg("The sources have no text."), "data.sources");
    prepared.report.rows = {{"input", rows}};
    prepared.report.pace = StepPace::spreading(rows, prepared.report.steps);
    if (job.run.name.empty())
        job.run.name = nameAfterData(sources.front().path);
    prepared.job = Job::from(job);
    return prepared;
}

DataForm corpusForm(const Job& given)
{
    const TextSource source = given.as<CorpusJob>().textSources().front();
    if (source.hints.plainLines)
        return {source.hints, {{msg("Text")}}, source.path};
    return {source.hints,
            {{msg("Unused")}, {msg("Text"), "data.text"}, {msg("Document"), "data.doc_id"}},
            source.path};
}

Job tokenizerForCorpus(const Job& finished, const Path& output)
{
    Job next(jobType(TokenizerJob::typeName));
    next.set("name", finished.value("name").get<std::string>() + "-tokenizer", {});
    next.set("data.corpus", output.string(), {});
    next.set("model.shrink_to_fit", true, {});
    return next;
}

} // namespace

void CorpusJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.sources", &sources, msg("Sources"),
            msg("Text files, JSON Lines or tables, each under a name. A source may be a mapping of "
                "path and its own text, doc_id, header and so on."))
        .required();
    describeReading(set, reading);
    set.add("data.validation_fraction", &rules.validationFraction, msg("Validation fraction"),
            msg("The probability that a sentence, or a document, goes to the validation split."))
        .range(0, 0.9);
    set.add("data.test_fraction", &rules.testFraction, msg("Test fraction"),
            msg("The probability that a sentence, or a document, goes to the test split."))
        .range(0, 0.9);
    set.add("data.trim", &rules.trim, msg("Trim"),
            msg("Removes white space at both ends of a sentence."));
    set.add("data.min_characters", &rules.minCharacters, msg("Minimum length"),
            msg("In characters. Shorter sentences are dropped."))
        .range(1, 1e9);
    set.add("data.max_characters", &rules.maxCharacters, msg("Maximum length"),
            msg("In characters. Longer sentences are dropped. 0 is off."));
    parts.describe(set);
}

JobType CorpusJob::type()
{
    return {
        .name = typeName,
        .title = msg("Build a corpus"),
        .summary = msg(
            "Normalises text, drops duplicates, and splits it into train, validation and test."),
        .mainFile = "data.sources",
        .mainFileAdvice = msg(
            "Text with a sentence on each line, or a table with a text column. Drop several, one "
            "after another."),
        .mainCurves = {"speed/examples_per_second"},
        .options = optionsOf<CorpusJob>(),
        .prepare = prepareCorpus,
        .dataForm = corpusForm,
        .tableFit = {{TableShape::Text, 1},
                     {TableShape::LabelledTexts, 4},
                     {TableShape::Unknown, 4}},
        .takesEveryFile = true,
        .examples = {workshopNotesExample()},
        .run = buildCorpus,
        .nextStep = NextStep{msg("Train a tokenizer…"), tokenizerForCorpus}};
}

std::vector<TextSource> CorpusJob::textSources() const
{
    const auto isTable = [&](const Json& entry) {
        return TextSource{.path = pathOfNamedFile(entry), .hints = reading.hints}.isNamedAsTable();
    };
    // If any source is a table by its extension, data.text applies to those only. Otherwise
    // data.text means that a .txt file is a table.
    const bool hasTables = std::any_of(sources.begin(), sources.end(), isTable);
    std::vector<TextSource> all;
    for (const auto& [name, entry] : sources.items()) {
        TextSource& source = all.emplace_back(reading);
        source.name = name;
        source.path = pathOfNamedFile(entry);
        if (hasTables && !isTable(entry))
            source = {name, source.path, reading.hints.forOtherTable()};
        OptionSet set;
        describeReading(set, source);
        applyOwnSettings(name, entry, set, "data.sources");
        source.hints.rules = run.rules;
        source.settleFormat();
    }
    return all;
}

} // namespace lathe
