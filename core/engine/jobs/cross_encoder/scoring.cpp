#include "engine/jobs/cross_encoder/scoring.h"

#include "models/sidecar/model_checks.h"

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

std::vector<double> scorePairs(const CrossEncoder& encoder, const TokenPairs& pairs,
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

Probes probePairs(const ModelSidecar& sidecar, const Tokenizer& tokenizer,
                  const EncoderConfig& config, const EncoderWeights& weights, Runtime runtime)
{
    const c10::NoGradGuard noGradients;
    runtime.precision = at::kFloat;
    runtime.flashAttention = false;
    Probes probes = sidecar.probes;
    TokenPairs pairs(tokenizer, std::clamp<std::int64_t>(sidecar.maxLength, 8, config.maxLength()),
                     cutFieldsOf(sidecar));
    for (Probe& probe : probes) {
        probe.texts = recordTexts(probe, sidecar.fields);
        pairs.add({probe.texts[0], probe.texts[1]});
        probe.ids = pairs.joined(pairs.size() - 1).ids;
    }
    const CrossEncoder encoder(config, weights, runtime, 0, EncoderBody::Batches::One);
    const std::vector<double> logits = scorePairs(encoder, pairs, std::ssize(probes), {});
    for (std::size_t i = 0; i < probes.size(); ++i)
        probes[i].scores = {logits[i]};
    return probes;
}

CrossEncoder encoderForScoring(const ModelFolder& model, const Tokenizer& tokenizer,
                               const Runtime& runtime, bool verify)
{
    EncoderWeights weights = EncoderWeights::forScoring(model, runtime.device);
    if (verify)
        requireSameAnswers(model.path(), [&](const Path& folder) {
            return probePairs(*ModelSidecar::read(folder), tokenizer, model.config(), weights,
                              runtime);
        });
    const c10::NoGradGuard noGradients;
    return {model.config(), std::move(weights), runtime, 0};
}

} // namespace lathe
