#include "engine/jobs/cross_encoder/scoring.h"

#include "engine/out_of_memory.h"
#include "jobs/cross_encoder/pair_model.h"
#include "models/sidecar/model_checks.h"

#include <ATen/Parallel.h>
#include <atomic>
#include <numeric>

namespace lathe {
namespace {

/// For each pair, the first one that is equal to it.
std::vector<std::size_t> firstEqualPairs(const std::vector<EncodedPair>& pairs)
{
    std::vector<std::size_t> sorted(pairs.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::vector<std::size_t> first = sorted;
    const auto content = [&](std::size_t row) {
        return std::tie(pairs[row].ids, pairs[row].firstSegment);
    };
    std::stable_sort(sorted.begin(), sorted.end(), [&](std::size_t one, std::size_t other) {
        return content(one) < content(other);
    });
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (content(sorted[i]) == content(sorted[i - 1]))
            first[sorted[i]] = first[sorted[i - 1]];
    }
    return first;
}

/// Writes the logits of a batch to `logits`, in passes of at most `most` pairs. That is halved each
/// time that memory runs out.
void scoreBatch(const CrossEncoder& encoder, std::span<const EncodedPair> batch,
                std::atomic<std::int64_t>& most, const at::Tensor& logits)
{
    for (std::int64_t done = 0; done < std::ssize(batch);) {
        const std::int64_t count = std::min(most.load(), std::ssize(batch) - done);
        const auto score = [&] {
            logits.narrow(0, done, count).copy_(encoder.logits(batch.subspan(done, count)));
            done += count;
        };
        if (count == 1)
            score();
        else if (!fitsInMemory(score))
            most = (count + 1) / 2;
    }
}

Probes answerProbesWith(const CrossEncoder& encoder, const ModelSidecar& sidecar,
                        const Tokenizer& tokenizer)
{
    const EncoderConfig& config = encoder.config();
    Probes probes = sidecar.probes;
    const std::size_t maxLength =
        std::clamp<std::int64_t>(sidecar.maxLength, 8, config.maxLength());
    std::vector<TextPair> texts;
    for (Probe& probe : probes) {
        probe.texts = recordTexts(probe, sidecar.fields);
        texts.push_back({probe.texts[0], probe.texts[1]});
    }
    const std::vector<EncodedPair> pairs =
        PairTokenizer(tokenizer, {maxLength, cutFieldsOf(sidecar)}).encode(texts);
    const std::vector<double> logits = scorePairs(encoder, pairs, std::ssize(probes), {});
    for (std::size_t i = 0; i < probes.size(); ++i) {
        probes[i].ids = pairs[i].ids;
        probes[i].scores = {logits[i]};
    }
    return probes;
}

} // namespace

std::vector<double> scorePairs(const CrossEncoder& encoder, const std::vector<EncodedPair>& pairs,
                               std::int64_t batchSize, const Progress& progress, const Ranks& ranks)
{
    const std::vector<std::size_t> firstEqual = firstEqualPairs(pairs);
    std::vector<std::size_t> order;
    for (std::size_t row = 0; row < pairs.size(); ++row) {
        if (firstEqual[row] == row)
            order.push_back(row);
    }
    std::ranges::stable_sort(order, std::greater<>(),
                             [&](std::size_t row) { return pairs[row].ids.size(); });

    // The logits stay on the device until the end, so the next batch is built while the GPU works.
    const at::Tensor inOrder = at::zeros({std::ssize(order)}, encoder.runtime().device);
    std::atomic<std::size_t> nextBatch = 0;
    std::atomic<std::int64_t> most = batchSize;
    const auto scoreBatches = [&](std::int64_t, std::int64_t) {
        const c10::NoGradGuard noGradients;
        for (std::size_t first = 0; (first = nextBatch++ * batchSize) < order.size();) {
            if (!ranks.takes(first / batchSize))
                continue;
            progress.throwIfStopped();
            const auto rows = std::span(order).subspan(
                first, std::min<std::size_t>(batchSize, order.size() - first));
            std::vector<EncodedPair> batch(rows.size());
            std::ranges::transform(rows, batch.begin(), [&](auto row) { return pairs[row]; });
            scoreBatch(encoder, batch, most,
                       inOrder.narrow(0, static_cast<std::int64_t>(first), std::ssize(rows)));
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
    for (std::size_t row = 0; row < pairs.size(); ++row)
        logits[row] = logits[firstEqual[row]];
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
    return answerProbesWith(CrossEncoder(config, weights, runtime, 0, EncoderBody::Batches::One),
                            sidecar, tokenizer);
}

CrossEncoder encoderForScoring(const ModelFolder& model, const Tokenizer& tokenizer,
                               const Runtime& runtime, bool verify)
{
    const c10::NoGradGuard noGradients;
    EncoderWeights weights = EncoderWeights::forScoring(model, runtime.device);
    const bool isExact = runtime.precision == at::kFloat; // so that it can answer the probes itself
    if (verify && !isExact)
        requireSameAnswers(model.path(), [&](const Path& folder) {
            return probePairs(*ModelSidecar::read(folder), tokenizer, model.config(), weights,
                              runtime);
        });
    CrossEncoder encoder(model.config(), std::move(weights), runtime, 0);
    if (verify && isExact)
        requireSameAnswers(model.path(), [&](const Path& folder) {
            return answerProbesWith(encoder, *ModelSidecar::read(folder), tokenizer);
        });
    return encoder;
}

} // namespace lathe
