#pragma once

#include "engine/models/sequence_classifier.h"
#include "engine/training/trainer.h"
#include "jobs/fine_tuning.h"

namespace lathe {

/// What fine-tuning any pretrained encoder takes: its weights, and saving them as a Hugging Face
/// folder.
class EncoderTrainer : public AutogradTrainer {
public:
    const NamedTensors& weights() const override { return m_weights; }
    void setCheckpointing(bool isOn) override { m_checkpoints = isOn; }
    double averagedFraction() const override { return m_options.averaging.fraction; }
    SparseRule sparseRule() const override;
    at::Tensor addGradients(std::span<const std::size_t> rows, std::int64_t step,
                            double factor) override;

protected:
    /// The head gets a logit for each of `outputs`. A single one is a cross-encoder's.
    EncoderTrainer(const RunContext& run, const Runtime& runtime, const EncoderOptions& options,
                   const TrainingOptions& training, std::vector<std::string> outputs);

    const Tokenizer& tokenizer() const { return *m_run.prepared().tokenizer; }
    std::size_t maxLength() const { return m_options.maxLength.value(); }
    /// The logits of labelled inputs with dropout and gradients, and their labels in that order.
    std::pair<at::Tensor, at::Tensor>
    trainingLogits(std::vector<std::pair<EncodedPair, std::int64_t>> examples) const;
    /// The model as it is now, without dropout. Turn gradients off first.
    SequenceClassifier evaluationModel() const;
    /// Writes the model's files. `sidecar` must have its probes' values, which this answers.
    void saveEncoder(const Path& folder, ModelSidecar& sidecar, ProbeEncoder encode) const;

    const RunContext& m_run;
    const Runtime& m_runtime;

private:
    EncoderOptions m_options;
    double m_weightDecay;
    std::vector<std::string> m_outputs;
    ModelFolder m_model;
    bool m_checkpoints = false; ///< gradient checkpointing
    NamedTensors m_weights;
    std::map<std::string, std::string> m_tokenizerFiles;
};

} // namespace lathe
