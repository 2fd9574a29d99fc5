#include "engine/training/encoder_trainer.h"

#include "engine/device_copy.h"

namespace lathe {

EncoderTrainer::EncoderTrainer(const RunContext& run, const Runtime& runtime,
                               const EncoderOptions& options, const TrainingOptions& training,
                               std::vector<std::string> outputs)
    : m_run(run), m_runtime(runtime), m_options(options), m_weightDecay(training.weightDecay),
      m_outputs(std::move(outputs)),
      m_model(options.startingModel(training, run.job().rules()).fetch(run.cancellable()))
{
    if (m_outputs.size() > 1)
        m_model.useClasses(m_outputs);
    m_weights = loadEncoderWeights(m_model, runtime.device, run.job().value("seed"));
    const EmbeddingConfig& tables = m_model.config().embeddings;
    for (const auto& [name, weight] : m_weights)
        weight.requires_grad_(
            !options.freezeEmbeddings ||
            (name != tables.words && name != tables.positions && name != tables.segments));
    // Read now, so that the base model's folder may be moved or cleaned while the run goes on.
    m_tokenizerFiles = portableTokenizerFiles(m_model.path(), run.job().rules());
}

SparseRule EncoderTrainer::sparseRule() const
{
    return {.weight = sparseEmbeddingTable(m_model.config(), m_runtime),
            .decay = m_weightDecay,
            .isLazy = false};
}

at::Tensor EncoderTrainer::addGradients(std::span<const std::size_t> rows, std::int64_t step,
                                        double factor)
{
    at::Tensor sum = AutogradTrainer::addGradients(rows, step, factor);
    if (const auto table = m_weights.find(sparseRule().weight);
        table != m_weights.end() && table->second.requires_grad())
        table->second.mutable_grad() = table->second.grad().coalesce();
    return sum;
}

std::pair<at::Tensor, at::Tensor>
EncoderTrainer::trainingLogits(std::vector<std::pair<EncodedPair, std::int64_t>> examples) const
{
    std::ranges::stable_sort(examples, std::greater<>(),
                             [](const auto& example) { return example.first.ids.size(); });
    std::vector<EncodedPair> batch;
    std::vector<std::int64_t> labels;
    for (auto& [input, label] : examples) {
        batch.push_back(std::move(input));
        labels.push_back(label);
    }
    using enum EncoderBody::Batches;
    const SequenceClassifier model(m_model.config(), {m_weights}, m_runtime,
                                   m_options.dropout.value(), m_checkpoints ? Checkpointed : One);
    return {model.logits(batch), sendTo(m_runtime.device, at::tensor(labels))};
}

SequenceClassifier EncoderTrainer::evaluationModel() const
{
    return {m_model.config(), {m_weights}, m_runtime, 0};
}

void EncoderTrainer::saveEncoder(const Path& folder, ModelSidecar& sidecar,
                                 ProbeEncoder encode) const
{
    const EncoderConfig& config = m_model.config();
    saveTensors(folder / weightsFileName, m_weights);
    writeJsonFile(folder / "config.json", config.classifierFile(m_outputs));
    for (const auto& [name, bytes] : m_tokenizerFiles)
        replaceFile(folder / name, bytes);
    // These settings make Transformers and sentence-transformers tokenize as training did.
    const Path settingsFile = folder / "tokenizer_config.json";
    Json settings =
        std::filesystem::exists(settingsFile) ? readJsonFile(settingsFile) : Json::object();
    settings["model_max_length"] = maxLength();
    settings["model_input_names"] = modelInputNames(tokenizer(), config);
    writeJsonFile(settingsFile, settings);
    sidecar.baseModel = m_options.source;
    sidecar.maxLength = m_options.maxLength.value();
    sidecar.vocabulary = VocabularyDigest::of(tokenizer());
    sidecar.probes = probeEncoder(sidecar, tokenizer(), encode, config, {m_weights}, m_runtime);
}

} // namespace lathe
