#include "jobs/predict/predict_job.h"

#include "base/packing.h"
#include "base/strings.h"
#include "jobs/predict/embedding_input.h"
#include "jobs/predict/vector_file.h"
#include "jobs/text_options.h"
#include "merges/compiled_table.h"
#include "models/sidecar/model_checks.h"
#include "options/fingerprint.h"

namespace lathe {
namespace {

/// Embeds the rows of a batch into `file`. The part that it returns has three counts: base tokens,
/// merges, and rows without tokens.
std::string embedWithMerges(const MergeModel& model, std::optional<std::size_t> language,
                            std::string_view batch, std::int64_t first, const VectorFile& file)
{
    const std::size_t dim = model.table.dim();
    thread_local std::vector<float> vectors; // reused, to avoid page faults
    std::size_t filled = 0;
    std::array<std::uint64_t, 3> counts{};
    for (; !batch.empty(); filled += dim) {
        vectors.resize(std::max(vectors.size(), filled + dim));
        const TokenizedSentence sentence =
            model.base.tokenize(trimmed(takeSourceRow(batch).text), language);
        counts[0] += sentence.tokens.size();
        counts[1] += model.table.embed(sentence, {&vectors[filled], dim});
        counts[2] += sentence.tokens.empty() ? 1 : 0;
    }
    std::string part;
    pack(part, counts);
    return part + file.write(first, {vectors.data(), filled});
}

} // namespace

RunState embedFile(RunContext& run)
{
    requireFreeDisk(run.folder(), run.prepared().report.diskBytes);
    const auto job = run.job().as<PredictJob>();
    if (job.compute.verify)
        requireSameAnswers(job.model.source, {});
    PartRunner parts(run, PartOptions{.threads = job.compute.threads}.threadCount());
    const MergeModel model = embeddingModel(job);
    const auto language = model.base.config.language(job.language);
    VectorFile file(parts.scratch(), model.table.dim());
    // The model is now in memory, so one check of its files shows that every part uses the model
    // that the run was launched with.
    const Json hashes = embeddingModelHashes(job.model.source, run.cancellable());
    for (const auto& [name, hash] : hashes.items())
        requireUnchanged(job.model.source, hash, run.fingerprint(), name);
    EmbeddingInput input(job, run.cancellable());
    parts.makeParts(msg("Embedding"), [&]() -> PartLoader {
        const std::int64_t first = input.rows();
        auto batch = std::make_shared<const std::string>(input.nextBatch());
        if (batch->empty())
            return {};
        return [&, batch, first, end = input.rows()] {
            return VectorFile::workFor(&file, *batch, first, end, [&, batch, first] {
                return embedWithMerges(model, language, *batch, first, file);
            });
        };
    });
    requireUnchanged(job.input, input.hash(), run.fingerprint(), "data.input");
    double tokens = 0;
    double merges = 0;
    std::uint64_t zeroRows = 0;
    for (std::int64_t step = 1; step <= parts.step(); ++step) {
        const std::string part = parts.read(step);
        std::string_view counts = part;
        tokens += static_cast<double>(unpack<std::uint64_t>(counts));
        merges += static_cast<double>(unpack<std::uint64_t>(counts));
        zeroRows += unpack<std::uint64_t>(counts);
    }
    Json result{{"rows", input.rows()},
                {"dim", model.table.dim()},
                {"merge_rate", merges / std::max(1.0, tokens)}};
    if (job.run.rules == DataRules::Current) // the parts of an older run lack the count
        result["zero_rows"] = zeroRows;
    file.finish(run, input.rows(), result);
    return RunState::Finished;
}

} // namespace lathe
