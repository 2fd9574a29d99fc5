#include "jobs/predict/embedding_input.h"

#include "base/strings.h"
#include "system/file_manifest.h"

namespace lathe {
namespace {

/// Throws if a text has an unknown token, so that the user chooses model.unknown_tokens. A model of
/// format version 1 averaged such tokens in, and users may have stored its vectors, so neither
/// choice is a safe default.
void requireNoUnknownToken(const SourceRow& row, const PredictJob& job, const MergeBase& base,
                           const TableLayout& layout)
{
    const Tokenizer& tokenizer = base.inspector->tokenizer();
    if (std::ranges::count(tokenizer.encode(trimmed(row.text)), tokenizer.unknownId()) > 0)
        throw InputError(msg("%1, %2: the text has an unknown token, and this model of format "
                             "version 1 averaged such tokens in, which makes unrelated texts "
                             "alike. Set model.unknown_tokens to skip to leave them out, or to "
                             "average to match vectors that it gave before.",
                             job.input, layout.placeName(row.line)),
                         "model.unknown_tokens", {"skip", "average"});
}

} // namespace

TextSource EmbeddingInput::sourceOf(const PredictJob& job)
{
    TextSource source{.path = job.input, .hints = job.columns.table, .text = job.text};
    if (!source.text && job.columns.left.size() == 1)
        source.text = job.columns.left.front();
    source.hints.rules = job.run.rules;
    source.settleFormat();
    source.hints.keepsBlankLines = true;
    return source;
}

EmbeddingInput::EmbeddingInput(const PredictJob& job, const Progress& progress)
    : m_reader(sourceOf(job), progress), m_partRows(job.partRows)
{
}

std::string EmbeddingInput::nextBatch()
{
    constexpr std::size_t mostBytes = 1 << 24;
    std::string batch = m_reader.nextBatch(mostBytes, m_partRows);
    m_hasher.add(batch);
    return batch;
}

void scanEmbeddingInput(const PredictJob& job, std::size_t dimensions, PreparedJob& prepared,
                        const Progress& progress,
                        const std::function<void(const SourceRow&, const TableLayout&)>& visit)
{
    CheckReport& report = prepared.report;
    blaming("data.input", [&] {
        EmbeddingInput input(job, progress);
        for (std::string batch; !(batch = input.nextBatch()).empty(); ++report.steps) {
            for (std::string_view rest = batch; !rest.empty();)
                visit(takeSourceRow(rest), input.reader().layout());
            progress.report({msg("Reading the data"), input.rows()});
        }
        input.reader().requireRightColumn();
        if (input.rows() == 0)
            throw InputError(msg("%1 has no rows.", job.input));
        prepared.fingerprint["data.input"] = input.hash();
        report.addLayout(job.input.filename(), input.reader().layout());
        if (const auto& columns = input.reader().layout().columns; columns.size() > 1)
            report.notes.push_back(msg("The text is in the column %1.",
                                       inQuotes(columns[input.reader().textColumn()])));
        report.rows.emplace_back("input", input.rows());
        report.diskBytes = static_cast<std::uint64_t>(input.rows()) * dimensions * sizeof(float);
    });
}

MergeModel embeddingModel(const PredictJob& job)
{
    MergeModel model(job.model.source);
    if (job.unknownTokens != "auto")
        model.base.skipsUnknown = job.unknownTokens == "skip";
    return model;
}

Json embeddingModelHashes(const Path& folder, const Progress& progress)
{
    return {{"model",
             hashFiles({folder / "config.json", folder / compiledFileName, folder / pairsFileName},
                       progress)},
            {"tokenizer",
             hashFiles(tokenizerFiles(folder, MergeConfig::read(folder).rules), progress)}};
}

void prepareEmbedding(const PredictJob& job, PreparedJob& prepared, const Progress& progress)
{
    const MergeModel model = blaming("model.source", [&] { return embeddingModel(job); });
    blaming("data.language", [&] { return model.base.config.language(job.language); });
    const Json hashes = embeddingModelHashes(job.model.source, progress);
    for (const auto& [name, hash] : hashes.items())
        prepared.fingerprint[name] = hash;
    const bool mayAsk = !model.base.skipsUnknown && job.unknownTokens == "auto" &&
                        job.run.rules == DataRules::Current;
    scanEmbeddingInput(job, model.table.dim(), prepared, progress,
                       [&](const SourceRow& row, const TableLayout& layout) {
                           if (mayAsk)
                               requireNoUnknownToken(row, job, model.base, layout);
                       });
}

} // namespace lathe
