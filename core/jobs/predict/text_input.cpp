#include "jobs/predict/text_input.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/predict/embedding_input.h"
#include "jobs/text_classifier/text_model.h"
#include "jobs/token_statistics.h"
#include "models/architectures/sentence_modules.h"
#include "system/file_manifest.h"

#include <algorithm>

namespace lathe {
namespace {

/// The columns that the model was trained on. A single one that has no name is left out.
std::vector<ColumnRef> trainedTextColumns(const ModelSidecar& sidecar)
{
    std::vector<ColumnRef> names;
    for (const Json& column : sidecar.fingerprint.value("data.text", Json::array())) {
        if (column.is_string())
            names.emplace_back(column.get<std::string>());
        else if (column.is_number_integer() && !sidecar.fields.empty())
            names.emplace_back(column.get<std::int64_t>());
    }
    return names;
}

/// Positions mean the same only in a file with the training file's columns. One with just as many
/// columns as the model reads has those.
void fitPositionsToFile(TextColumns& columns, const TableReader& table, const ModelSidecar& sidecar)
{
    const std::size_t count = table.layout().columns.size();
    const auto isName = [](const ColumnRef& column) {
        return std::holds_alternative<std::string>(column);
    };
    if (std::ranges::all_of(columns.text, isName) ||
        sidecar.fingerprint.value(textColumnCountKey, Json()) == count)
        return;
    if (count != columns.text.size())
        throw InputError(
            msg("The model knows its %1 only by their places. Give %2 just those, or all "
                "the columns of the training file.",
                countOf(std::ssize(columns.text), "column"), table.path()));
    for (std::size_t column = 0; column < count; ++column)
        columns.text[column] = static_cast<std::int64_t>(column);
}

} // namespace

TextColumns columnsToClassify(const PredictJob& job, const ModelSidecar& sidecar,
                              const Progress& progress)
{
    TextColumns columns{job.columns.table, trainedTextColumns(sidecar)};
    if (!sidecar.fields.empty() && job.text)
        throw InputError(msg("The model reads the columns %1. Remove data.text, and give the file "
                             "those.",
                             quotedList(sidecar.fields)),
                         "data.text");
    if (sidecar.fields.empty()) {
        columns.table = EmbeddingInput::sourceOf(job).hints;
        columns.table.keepsBlankLines = false;
        addKnownColumns(columns.table, columns.text);
        const TableReader table(job.input, columns.hints(), progress);
        std::erase_if(columns.text, [&](const ColumnRef& name) {
            return !table.findColumn(std::get<std::string>(name));
        });
        if (job.text)
            columns.text = {*job.text};
        detectTextColumns(job.input, columns, false, progress);
    } else {
        fitPositionsToFile(columns, TableReader(job.input, columns.hints(), progress), sidecar);
    }
    return columns;
}

std::unique_ptr<TextReader> openTextsToClassify(const PredictJob& job, const Path& model,
                                                const Progress& progress)
{
    const ModelSidecar sidecar = ModelSidecar::read(model).value_or(ModelSidecar());
    return std::make_unique<TextReader>(job.input, columnsToClassify(job, sidecar, progress),
                                        sidecar.fields, std::nullopt, progress);
}

void prepareTextClassification(PredictJob& job, ModelFolder model, PreparedJob& prepared,
                               const Progress& progress)
{
    model = blaming("model.source", [&] { return withOwnClasses(std::move(model)); });
    job.maxLength = scoringLength(model, ModelSidecar::read(model.path()), job.maxLength);
    blaming("data.input", [&] {
        const auto reader = openTextsToClassify(job, model.path(), progress);
        EvenSample<std::string> sample;
        for (TextRow row; reader->next(row);)
            sample.add(row.text);
        CheckReport& report = prepared.report;
        report.rows.emplace_back("input", reader->rows());
        report.addLayout(job.input.filename(), reader->layout());
        std::ranges::copy(reader->warnings(), std::back_inserter(report.warnings));
        prepared.fingerprint["data.input"] = reader->hash();
        const TokenStatistics statistics =
            statisticsOf(sample, *prepared.tokenizer, reader->fields());
        statistics.describeIn(report, job.maxLength);
        statistics.requireKnownScript(job.input, {});
    });
}

void prepareSentenceEmbedding(PredictJob& job, const ModelFolder& model, PreparedJob& prepared,
                              const Progress& progress)
{
    const SentenceModules modules = blaming(
        "model.source", [&] { return SentenceModules::read(model.path(), model.config()); });
    std::vector<Path> files;
    for (const std::string& name : SentenceModules::fileNames(model.path())) {
        if (pathExists(model.path() / name))
            files.push_back(model.path() / name);
    }
    prepared.fingerprint["modules"] = hashFiles(files, progress);
    if (job.maxLength == 0)
        job.maxLength = modules.maxLength;
    requireLengthFits(model, job.maxLength);
    if (job.compute.precision == "auto") // users store vectors, and compare them with later ones
        job.compute.precision = "fp32";
    EvenSample<std::string> sample;
    scanEmbeddingInput(
        job, modules.dimensions, prepared, progress,
        [&](const SourceRow& row, const TableLayout&) { sample.add(std::string(row.text)); });
    const TokenStatistics statistics = statisticsOf(sample, *prepared.tokenizer);
    statistics.describeIn(prepared.report, job.maxLength);
    statistics.requireKnownScript(job.input, {});
}

} // namespace lathe
