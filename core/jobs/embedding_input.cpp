#include "jobs/embedding_input.h"

#include "base/numbers.h"
#include "merges/compiled_table.h"

namespace lathe {

TextSource EmbeddingInput::sourceOf(const PredictJob& job)
{
    TextSource source{.path = job.input, .hints = job.columns.table, .text = job.text};
    if (!source.text && job.columns.left.size() == 1)
        source.text = job.columns.left.front();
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

void prepareEmbedding(const PredictJob& job, PreparedJob& prepared, const Progress& progress)
{
    const Path folder = job.model.source;
    const MergeModel model = blaming("model.source", [&] { return MergeModel(folder); });
    blaming("data.language", [&] { return model.base.config.language(job.language); });
    prepared.fingerprint["model"] = hashFiles(
        {folder / "config.json", folder / compiledFileName, folder / pairsFileName}, progress);
    prepared.fingerprint["tokenizer"] = hashFiles(tokenizerFiles(folder), progress);
    CheckReport& report = prepared.report;
    blaming("data.input", [&] {
        EmbeddingInput input(job, progress);
        for (; !input.nextBatch().empty(); ++report.steps)
            progress.report({"Reading the data", input.rows()});
        if (input.rows() == 0)
            throw InputError(job.input.string() + " has no rows.");
        prepared.fingerprint["data.input"] = input.hash();
        report.addLayout(job.input.filename(), input.reader().layout());
        std::ranges::move(input.reader().doubts(), std::back_inserter(report.warnings));
        if (const std::int64_t blank = input.reader().blankRows(); blank > 0)
            report.warnings.push_back(job.input.filename().string() + " has " +
                                      countOf(blank, "blank row") +
                                      ". The output has no row for such a row.");
        report.rows.emplace_back("input", input.rows());
        report.diskBytes =
            static_cast<std::uint64_t>(input.rows()) * model.table.dim() * sizeof(float);
    });
}

} // namespace lathe
