#include "engine/jobs/cross_encoder/scoring.h"

#include "engine/engine.h"
#include "jobs/cross_encoder/pair_model.h"

#include <ATen/Parallel.h>
#include <atomic>
#include <numeric>

namespace lathe {

std::vector<std::size_t> longestRowsFirst(const TokenPairs& pairs, std::vector<std::size_t> rows)
{
    std::ranges::stable_sort(rows, std::greater<>(),
                             [&](std::size_t row) { return pairs.length(row); });
    return rows;
}

std::vector<double> scorePairs(const Encoder& encoder, const TokenPairs& pairs,
                               std::int64_t batchSize, const Progress& progress, const Ranks& ranks)
{
    std::vector<std::size_t> order(pairs.size());
    std::iota(order.begin(), order.end(), 0);
    order = longestRowsFirst(pairs, std::move(order));

    // The logits stay on the device until the end, so the next batch is built while the GPU works.
    const at::Tensor inOrder = at::zeros({std::ssize(order)}, encoder.runtime().device);
    std::atomic<std::size_t> nextBatch = 0;
    const auto scoreBatches = [&](std::int64_t, std::int64_t) {
        const c10::NoGradGuard noGradients;
        for (std::size_t first = 0; (first = nextBatch++ * batchSize) < order.size();) {
            if (!ranks.takes(first / batchSize))
                continue;
            progress.throwIfStopped();
            const auto rows = std::span(order).subspan(
                first, std::min<std::size_t>(batchSize, order.size() - first));
            std::vector<EncodedPair> batch(rows.size());
            std::ranges::transform(rows, batch.begin(),
                                   [&](auto row) { return pairs.joined(row); });
            inOrder.narrow(0, static_cast<std::int64_t>(first), std::ssize(rows))
                .copy_(encoder.logits(batch));
        }
    };
    // On a CPU, one batch per thread needs no synchronisation and stays in that core's cache.
    const int threads = encoder.runtime().device.is_cpu() ? at::get_num_threads() : 1;
    const bool isPlenty = std::ssize(order) >= 8 * batchSize * threads * ranks.count();
    if (isPlenty && threads > 1)
        at::parallel_for(0, threads, 1, scoreBatches);
    else
        scoreBatches(0, 1);
    const at::Tensor scored = inOrder.cpu();
    std::vector<double> logits(pairs.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        logits[order[i]] = scored.const_data_ptr<float>()[i];
    ranks.allReduce(logits);
    if (!std::ranges::all_of(logits, [](double logit) { return std::isfinite(logit); }))
        throw scoreIsNotANumber();
    return logits;
}

double matchProbability(double logit)
{
    return 1 / (1 + std::exp(-logit));
}

struct PairScorer::Loaded {
    explicit Loaded(const Path& path)
        : runtime(Runtime::start({.device = "cpu", .precision = "fp32", .threads = 1})),
          folder(path), tokenizer(Tokenizer::load(path)), sidecar(ModelSidecar::read(path)),
          encoder(folder.config(), {loadEncoderWeights(folder, runtime.device, 0)}, runtime, 0)
    {
    }

    Runtime runtime;
    ModelFolder folder;
    Tokenizer tokenizer;
    std::optional<ModelSidecar> sidecar;
    Encoder encoder;
};

PairScorer::PairScorer(const Path& folder) : m_loaded(std::make_unique<Loaded>(folder))
{
    if (!m_loaded->folder.missingHeadWeights().empty())
        throw InputError(msg("%1 has no trained one-logit head.", folder));
}

PairScorer::~PairScorer() = default;

PairAnswer PairScorer::score(const std::string& left, const std::string& right,
                             const std::optional<Truncation>& truncation) const
{
    const auto longest = static_cast<std::size_t>(m_loaded->folder.config().maxLength());
    const std::optional<ModelSidecar>& sidecar = m_loaded->sidecar;
    const Truncation cut = truncation.value_or(
        sidecar ? Truncation{static_cast<std::size_t>(sidecar->maxLength), cutFieldsOf(*sidecar)}
                : Truncation{longest});
    TokenPairs pairs(m_loaded->tokenizer, std::min(longest, cut.maxLength), cut.fields);
    pairs.add({left, right});
    const double logit = scorePairs(m_loaded->encoder, pairs, 1, {}).front();
    return {logit, matchProbability(logit), pairs.joined(0).ids, pairs.isTruncated(0)};
}

} // namespace lathe
