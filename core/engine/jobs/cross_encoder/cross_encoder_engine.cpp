#include "engine/jobs/cross_encoder/cross_encoder_engine.h"

#include "engine/jobs/cross_encoder/cross_encoder_trainer.h"
#include "engine/jobs/cross_encoder/scoring.h"
#include "engine/last_model.h"

namespace lathe {
namespace {

/// A model that stays loaded to score single pairs, in fp32 on the CPU.
class PairScorer {
public:
    explicit PairScorer(const Path& path)
        : m_runtime(Runtime::start({.device = "cpu", .precision = "fp32", .threads = 1})),
          m_folder(path), m_tokenizer(Tokenizer::load(path)), m_sidecar(ModelSidecar::read(path)),
          m_encoder(m_folder.config(), {loadEncoderWeights(m_folder, m_runtime.device, 0)},
                    m_runtime, 0)
    {
        if (!m_folder.missingHeadWeights().empty())
            throw InputError(msg("%1 has no trained one-logit head.", path));
    }

    /// Without `truncation`, a long pair is truncated as in the model's training.
    Json score(const std::string& left, const std::string& right,
               const std::optional<Truncation>& truncation) const
    {
        const auto longest = static_cast<std::size_t>(m_folder.config().maxLength());
        const Truncation cut = truncation.value_or(
            m_sidecar ? Truncation{static_cast<std::size_t>(m_sidecar->maxLength),
                                   cutFieldsOf(*m_sidecar)}
                      : Truncation{longest});
        const PairTokenizer tokenizer(
            m_tokenizer, {std::min(longest, cut.maxLength), cut.fields, joinsCodes(m_sidecar)});
        const std::vector<TextPair> texts{{left, right}};
        const std::vector<EncodedPair> pairs = tokenizer.encode(texts);
        const double logit = scorePairs(m_encoder, pairs, 1, {}).front();
        return {{"logit", logit},
                {"score", matchProbability(logit)},
                {"ids", pairs[0].ids},
                {"truncated", tokenizer.truncates(texts[0])}};
    }

private:
    Runtime m_runtime;
    ModelFolder m_folder;
    Tokenizer m_tokenizer;
    std::optional<ModelSidecar> m_sidecar;
    SequenceClassifier m_encoder;
};

/// Answers "score".
class ScoreCommand {
public:
    Json operator()(const Json& request)
    {
        std::optional<Truncation> truncation;
        if (request.contains("max_length"))
            truncation = {request["max_length"].get<std::size_t>(),
                          request.value("fields", std::vector<std::string>())};
        return m_scorer.of(request).score(request.at("left"), request.at("right"), truncation);
    }

private:
    LastModel<PairScorer> m_scorer;
};

Probes probeCrossEncoderFolder(const Path& folder, const ModelSidecar& sidecar)
{
    const ModelFolder model(folder);
    return probeEncoder(sidecar, Tokenizer::load(folder), encodePairProbes, model.config(),
                        EncoderWeights::forScoring(model, at::kCPU), {});
}

} // namespace

EngineJob crossEncoderEngine()
{
    return {.name = CrossEncoderJob::typeName,
            .run = trainCrossEncoder,
            .probe = probeCrossEncoderFolder,
            .commands = {{"score", ScoreCommand()}}};
}

} // namespace lathe
