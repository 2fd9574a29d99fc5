#include "engine/models/sequence_classifier.h"

#include "engine/models/batched_inference.h"
#include "models/sidecar/model_checks.h"

namespace lathe {
namespace {

Probes answerProbesWith(const SequenceClassifier& model, const ModelSidecar& sidecar,
                        const Tokenizer& tokenizer, ProbeEncoder encode)
{
    Probes probes = sidecar.probes;
    const std::vector<EncodedPair> inputs =
        encode(probes, sidecar, tokenizer,
               std::min(std::max<std::int64_t>(sidecar.maxLength, 8), model.config().maxLength()));
    const at::Tensor logits = model.logitsInBatches(inputs, std::ssize(probes), {});
    const float* next = logits.const_data_ptr<float>();
    for (std::size_t i = 0; i < probes.size(); ++i, next += logits.size(1)) {
        probes[i].ids = inputs[i].ids;
        probes[i].scores.assign(next, next + logits.size(1));
    }
    return probes;
}

} // namespace

at::Tensor SequenceClassifier::logits(std::span<const EncodedPair> inputs) const
{
    const PackedBatch batch(inputs, config(), runtime().device);
    return m_head(m_body(batch), batch.layout);
}

at::Tensor SequenceClassifier::logitsInBatches(const std::vector<EncodedPair>& inputs,
                                               std::int64_t batchSize, const Progress& progress,
                                               const Ranks& ranks) const
{
    return inferInBatches({[this](auto batch) { return logits(batch); }, m_head.outputs(),
                           runtime().device, batchSize},
                          inputs, progress, ranks);
}

Probes probeEncoder(const ModelSidecar& sidecar, const Tokenizer& tokenizer, ProbeEncoder encode,
                    const EncoderConfig& config, const EncoderWeights& weights, Runtime runtime)
{
    const c10::NoGradGuard noGradients;
    runtime.precision = at::kFloat;
    runtime.flashAttention = false;
    return answerProbesWith({config, weights, runtime, 0, EncoderBody::Batches::One}, sidecar,
                            tokenizer, encode);
}

SequenceClassifier loadForScoring(const ModelFolder& model, const Tokenizer& tokenizer,
                                  ProbeEncoder encode, const Runtime& runtime, bool verify)
{
    const c10::NoGradGuard noGradients;
    EncoderWeights weights = EncoderWeights::forScoring(model, runtime.device);
    const bool isExact = runtime.precision == at::kFloat; // so that it can answer the probes itself
    if (verify && !isExact)
        requireSameAnswers(model.path(), [&](const Path& folder) {
            return probeEncoder(*ModelSidecar::read(folder), tokenizer, encode, model.config(),
                                weights, runtime);
        });
    SequenceClassifier loaded(model.config(), std::move(weights), runtime, 0);
    if (verify && isExact)
        requireSameAnswers(model.path(), [&](const Path& folder) {
            return answerProbesWith(loaded, *ModelSidecar::read(folder), tokenizer, encode);
        });
    return loaded;
}

} // namespace lathe
