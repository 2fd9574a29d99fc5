#include "data/datasets/texts/text_tokens.h"
#include "engine/jobs/classifier/class_evaluation.h"
#include "engine/jobs/text_classifier/text_classifier_engine.h"
#include "engine/training/encoder_trainer.h"
#include "engine/training/training_loop.h"
#include "jobs/text_classifier/labelled_texts.h"
#include "jobs/text_classifier/text_model.h"

namespace lathe {
namespace {

ClassEvaluation evaluationOf(const LabelledTexts& data, const TextClassifierJob& job,
                             at::Device device)
{
    std::vector<ClassEvaluation::Split> splits;
    splits.reserve(data.splits.size());
    for (const LabelledTexts::Split& split : data.splits)
        splits.push_back({split.examples, data.keysOf(split)});
    return {std::move(splits), data.labelNames, data.classes.size(), job.loss, device};
}

class TextClassifierTrainer : public EncoderTrainer {
public:
    TextClassifierTrainer(const RunContext& run, const TextClassifierJob& job, LabelledTexts data,
                          const Runtime& runtime)
        : EncoderTrainer(run, runtime, job.model, job.training, data.classes),
          m_data(std::move(data)), m_evaluation(evaluationOf(m_data, job, runtime.device))
    {
    }

    std::int64_t trainingRows() const override { return std::ssize(m_data.splits[0].examples); }
    std::string mainMetric() const override { return "macro_f1"; }

    std::vector<double> weightsByClass(std::span<const std::size_t> rows) const override
    {
        return m_evaluation.weightsByClass(rows);
    }

    at::Tensor loss(std::span<const std::size_t> rows, std::int64_t) override
    {
        std::vector<std::pair<EncodedPair, std::int64_t>> examples;
        for (const std::size_t row : rows) {
            const LabelledExample& example = m_data.splits[0].examples[row];
            examples.emplace_back(encodeText(tokenizer(), m_data.texts[example.first], maxLength()),
                                  example.label);
        }
        const auto [logits, labels] = trainingLogits(std::move(examples));
        return m_evaluation.summedLoss(logits, labels);
    }

    Validation validate() override { return m_evaluation.validate(scorer()); }
    Json finish(const Validation&) override { return m_evaluation.finish(m_run, scorer()); }

    void saveValidation(const Path& checkpoint, const Validation&) const override
    {
        m_evaluation.saveValidation(checkpoint);
    }

    void saveModel(const Path& folder, ModelSidecar& sidecar) const override
    {
        sidecar.fields = m_data.fields;
        for (const char* key : {"data.text", "data.label"}) // for predict to find
            sidecar.fingerprint[key] = m_run.job().value(key);
        sidecar.fingerprint[textColumnCountKey] = m_data.splits[0].layout.columns.size();
        sidecar.classes = m_data.classes;
        sidecar.probes = sentenceProbes();
        saveEncoder(folder, sidecar, encodeTextProbes);
    }

private:
    /// Scores a split a part at a time, so that few of its tokens are in memory.
    ClassEvaluation::LogProbabilities scorer() const
    {
        return [this](std::size_t split, const Progress& progress) {
            constexpr std::size_t partRows = 8192;
            const c10::NoGradGuard noGradients;
            const SequenceClassifier model = evaluationModel();
            const std::vector<LabelledExample>& examples = m_data.splits[split].examples;
            std::vector<at::Tensor> parts;
            for (std::size_t first = 0; first < examples.size(); first += partRows) {
                std::vector<std::string> texts;
                for (std::size_t i = first; i < std::min(examples.size(), first + partRows); ++i)
                    texts.push_back(m_data.texts[examples[i].first]);
                parts.push_back(model.logitsInBatches(
                    encodeTexts(tokenizer(), texts, maxLength(), m_runtime.threads),
                    m_runtime.evalBatch, progress, m_runtime.ranks));
            }
            return at::cat(parts).to(at::kDouble).log_softmax(1);
        };
    }

    LabelledTexts m_data;
    ClassEvaluation m_evaluation;
};

} // namespace

RunState trainTextClassifier(RunContext& run)
{
    const auto job = run.job().as<TextClassifierJob>();
    const Runtime runtime = Runtime::join(run, job.compute);
    TextClassifierTrainer trainer(
        run, job, LabelledTexts::reread(job, run.fingerprint(), run.cancellable()), runtime);
    return TrainingLoop(run, trainer, runtime, job.training, job.compute, job.run.seed).run();
}

} // namespace lathe
