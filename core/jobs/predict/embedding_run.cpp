#include "jobs/predict/predict_job.h"

#include "base/packing.h"
#include "base/strings.h"
#include "jobs/predict/embedding_input.h"
#include "jobs/text_options.h"
#include "merges/compiled_table.h"
#include "models/sidecar/model_checks.h"
#include "options/fingerprint.h"
#include "runs/part_runner.h"

namespace lathe {
namespace {

constexpr std::size_t npyHeaderBytes = 128;

/// The header of a .npy file of float32 values.
std::string npyHeaderOf(std::int64_t rows, std::size_t columns)
{
    std::string fields = "{'descr': '<f4', 'fortran_order': False, 'shape': (" +
                         std::to_string(rows) + ", " + std::to_string(columns) + "), }";
    std::string header("\x93NUMPY\x01\x00", 8);
    fields.resize(npyHeaderBytes - header.size() - 3, ' ');
    pack(header, static_cast<std::uint16_t>(fields.size() + 1));
    return header + fields + "\n";
}

/// The .npy output file, into which each part writes its own rows. Vectors are many times the size
/// of their text, so a saved part holds only their hash and three counts: base tokens, merges, and
/// rows without tokens.
class VectorFile {
public:
    VectorFile(const Path& path, const PredictJob& job)
        : m_model(embeddingModel(job)), m_language(m_model.base.config.language(job.language)),
          m_file(File::openToUpdate(path))
    {
    }

    std::size_t dim() const { return m_model.table.dim(); }

    PartWork workFor(const std::shared_ptr<const std::string>& batch, std::int64_t first,
                     std::int64_t end) const
    {
        return {Hasher().addField(std::to_string(first)).add(*batch).finish(),
                [=, this] { return std::pair(embed(*batch, first, end), end - first); },
                [=, this](const std::string& part) {
                    std::string bytes(offsetOf(end) - offsetOf(first), '\0');
                    bytes.resize(m_file.readAt(offsetOf(first), bytes.data(), bytes.size()));
                    return part.ends_with(hashOf(bytes));
                }};
    }

    void finish(std::int64_t rows)
    {
        m_file.writeAt(0, npyHeaderOf(rows, dim()));
        m_file.truncate(offsetOf(rows));
        m_file.sync();
    }

private:
    std::uint64_t offsetOf(std::int64_t row) const
    {
        return npyHeaderBytes + row * dim() * sizeof(float);
    }

    std::string embed(std::string_view batch, std::int64_t first, std::int64_t end) const
    {
        thread_local std::vector<float> vectors; // reused, to avoid page faults
        vectors.resize((end - first) * dim());
        std::array<std::uint64_t, 3> counts{};
        for (float* vector = vectors.data(); !batch.empty(); vector += dim()) {
            const TokenizedSentence sentence =
                m_model.base.tokenize(trimmed(takeSourceRow(batch).text), m_language);
            counts[0] += sentence.tokens.size();
            counts[1] += m_model.table.embed(sentence, {vector, dim()});
            counts[2] += sentence.tokens.empty() ? 1 : 0;
        }
        const std::string_view bytes(reinterpret_cast<const char*>(vectors.data()),
                                     vectors.size() * sizeof(float));
        m_file.writeAt(offsetOf(first), bytes);
        std::string part;
        pack(part, counts);
        return part + hashOf(bytes);
    }

    MergeModel m_model;
    std::optional<std::size_t> m_language;
    File m_file;
};

} // namespace

RunState embedFile(RunContext& run)
{
    requireFreeDisk(run.folder(), run.prepared().report.diskBytes);
    const auto job = run.job().as<PredictJob>();
    if (job.compute.verify)
        requireSameAnswers(job.model.source, {});
    PartRunner parts(run, PartOptions{.threads = job.compute.threads}.threadCount());
    VectorFile file(parts.scratch(), job);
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
        return
            [&file, batch, first, end = input.rows()] { return file.workFor(batch, first, end); };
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
    file.finish(input.rows());
    Json result{{"rows", input.rows()},
                {"dim", file.dim()},
                {"merge_rate", merges / std::max(1.0, tokens)}};
    if (job.run.rules == DataRules::Current) // the parts of an older run lack the count
        result["zero_rows"] = zeroRows;
    run.finish([&](const Path& output) {
        renamePath(parts.scratch(), output / "embeddings.npy");
        return result;
    });
    return RunState::Finished;
}

} // namespace lathe
