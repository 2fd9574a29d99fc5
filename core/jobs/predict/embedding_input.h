#pragma once

#include "base/hash.h"
#include "data/corpus/text_source.h"
#include "jobs/predict/predict_job.h"
#include "merges/compiled_table.h"

namespace lathe {

/// Reads the sentences that a predict job embeds, in batches as a SourceReader packs them. A blank
/// line or row counts too, so that row n of the output is line n, or row n of a table.
class EmbeddingInput {
public:
    EmbeddingInput(const PredictJob& job, const Progress& progress);

    /// The next batch of packed rows. Empty at the end of the file.
    std::string nextBatch();
    std::int64_t rows() const { return m_reader.rows(); }
    const SourceReader& reader() const { return m_reader; }
    /// The hash of all batches. Call it once, after the last batch.
    std::string hash() { return m_hasher.finish(); }

    static TextSource sourceOf(const PredictJob& job);

private:
    SourceReader m_reader;
    std::int64_t m_partRows;
    Hasher m_hasher;
};

/// Reads the input for a check, and passes each row to `visit`. It fills in the input's hash, its
/// rows and steps, and the disk space for vectors of that many dimensions.
void scanEmbeddingInput(const PredictJob& job, std::size_t dimensions, PreparedJob& prepared,
                        const Progress& progress,
                        const std::function<void(const SourceRow&, const TableLayout&)>& visit);

/// The job's model, which treats unknown tokens as model.unknown_tokens says.
MergeModel embeddingModel(const PredictJob& job);

/// The hashes of all model files that affect an embedding, by their keys in the fingerprint.
Json embeddingModelHashes(const Path& folder, const Progress& progress);

/// Prepares a predict job whose model has learned merges.
void prepareEmbedding(const PredictJob& job, PreparedJob& prepared, const Progress& progress);

} // namespace lathe
