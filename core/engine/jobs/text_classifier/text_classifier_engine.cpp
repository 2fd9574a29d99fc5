#include "engine/jobs/text_classifier/text_classifier_engine.h"

#include "data/datasets/texts/text_tokens.h"
#include "engine/last_model.h"
#include "engine/models/sequence_classifier.h"
#include "jobs/text_classifier/text_classifier_job.h"
#include "jobs/text_classifier/text_model.h"

namespace lathe {
namespace {

/// A model that stays loaded to classify single texts, in fp32 on the CPU.
class TypedTextClassifier {
public:
    explicit TypedTextClassifier(const Path& path)
        : m_runtime(Runtime::start({.device = "cpu", .precision = "fp32", .threads = 1})),
          m_folder(withOwnClasses(ModelFolder(path))), m_tokenizer(Tokenizer::load(path)),
          m_model(loadForScoring(m_folder, m_tokenizer, encodeTextProbes, m_runtime, false))
    {
    }

    Json classify(const Json& request) const
    {
        const std::int64_t limit = m_folder.config().maxLength();
        const std::int64_t length = std::min(limit, request.value("max_length", limit));
        const std::string text = request.at("text");
        const std::vector<EncodedPair> inputs{encodeText(m_tokenizer, text, length)};
        const at::Tensor logits = m_model.logitsInBatches(inputs, 1, {}).to(at::kDouble);
        const auto listOf = [](const at::Tensor& row) {
            const double* first = row.const_data_ptr<double>();
            return std::vector(first, first + row.numel());
        };
        Json warnings = Json::array();
        if (encodeText(m_tokenizer, text, length + 1).ids.size() > inputs[0].ids.size())
            warnings.push_back(
                messageAsJson(msg("The model reads only the first %1 tokens.", length)));
        return {{"classes", m_folder.config().classes()},
                {"probabilities", listOf(logits.softmax(1))},
                {"logits", listOf(logits)},
                {"ids", inputs[0].ids},
                {"warning_messages", warnings}};
    }

private:
    Runtime m_runtime;
    ModelFolder m_folder;
    Tokenizer m_tokenizer;
    SequenceClassifier m_model;
};

Probes probeTextClassifierFolder(const Path& folder, const ModelSidecar& sidecar)
{
    const ModelFolder model = withOwnClasses(ModelFolder(folder));
    return probeEncoder(sidecar, Tokenizer::load(folder), encodeTextProbes, model.config(),
                        EncoderWeights::forScoring(model, at::kCPU), {});
}

} // namespace

EngineJob textClassifierEngine()
{
    const auto classify = [last = LastModel<TypedTextClassifier>()](const Json& request) mutable {
        return last.of(request).classify(request);
    };
    return {.name = TextClassifierJob::typeName,
            .run = trainTextClassifier,
            .probe = probeTextClassifierFolder,
            .commands = {{"classify-text", classify}}};
}

} // namespace lathe
