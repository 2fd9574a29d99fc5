#include "data/datasets/texts/text_tokens.h"
#include "engine/jobs/classifier/classify.h"
#include "engine/jobs/predict/scoring_parts.h"
#include "engine/models/sentence_encoder.h"
#include "engine/models/sequence_classifier.h"
#include "jobs/predict/embedding_input.h"
#include "jobs/predict/text_input.h"
#include "jobs/predict/vector_file.h"
#include "jobs/text_classifier/text_model.h"
#include "options/fingerprint.h"
#include "runs/predictions_file.h"

namespace lathe {

void predictTextClasses(RunContext& run, const PredictJob& job, const ModelFolder& model)
{
    const Runtime runtime = Runtime::join(run, job.compute);
    const Tokenizer& tokenizer = *run.prepared().tokenizer;
    const SequenceClassifier classifier =
        loadForScoring(model, tokenizer, encodeTextProbes, runtime, job.compute.verify);
    const std::vector<std::string> classes = model.config().classes();
    const Progress progress = run.cancellable();
    PartRunner parts = startScoring(run, runtime);
    std::vector<std::string> texts;
    std::vector<LabelledExample> rows;
    const auto score = [&] {
        const at::Tensor logits = classifier.logitsInBatches(
            encodeTexts(tokenizer, texts, job.maxLength, runtime.threads), runtime.evalBatch,
            progress, runtime.ranks);
        PredictionsWriter writer;
        for (const ClassPrediction& each :
             likeliestClasses(logits.to(at::kDouble).log_softmax(1), rows))
            writer.add(each.row, classCell(classes[each.prediction]), each.score);
        return std::pair(writer.lines(), std::ssize(rows));
    };
    const auto takePart = [&] {
        Hasher hasher;
        for (std::size_t i = 0; i < rows.size(); ++i)
            hasher.addField(std::to_string(rows[i].row)).addField(texts[i]);
        parts.makePart({hasher.finish(), score});
        texts.clear();
        rows.clear();
    };
    const auto reader = openTextsToClassify(job, model.path(), progress);
    for (TextRow row; reader->next(row);) {
        if (std::ssize(rows) == job.partRows)
            takePart();
        texts.push_back(std::move(row.text));
        rows.push_back({.row = row.row});
    }
    requireUnchanged(job.input, reader->hash(), run.fingerprint(), "data.input");
    takePart();
    finishScoring(run, runtime, parts, {{"rows", reader->rows()}});
}

void predictSentenceVectors(RunContext& run, const PredictJob& job, const ModelFolder& model)
{
    requireFreeDisk(run.folder(), run.prepared().report.diskBytes);
    const Runtime runtime = Runtime::join(run, job.compute);
    const c10::NoGradGuard noGradients;
    const SentenceEncoder encoder(model, *run.prepared().tokenizer, runtime);
    PartRunner parts = startScoring(run, runtime);
    std::unique_ptr<VectorFile> file;
    if (runtime.ranks.isRankZero())
        file = std::make_unique<VectorFile>(parts.scratch(), encoder.dimensions());
    EmbeddingInput input(job, run.cancellable());
    std::int64_t first = 0;
    for (std::string batch; !(batch = input.nextBatch()).empty(); first = input.rows()) {
        parts.makePart(VectorFile::workFor(file.get(), batch, first, input.rows(), [&] {
            std::vector<std::string_view> texts;
            for (std::string_view rest = batch; !rest.empty();)
                texts.push_back(takeSourceRow(rest).text);
            const at::Tensor vectors = encoder.embed(texts, job.maxLength, run.cancellable());
            return file ? file->write(first,
                                      std::span(vectors.const_data_ptr<float>(), vectors.numel()))
                        : "";
        }));
    }
    requireUnchanged(job.input, input.hash(), run.fingerprint(), "data.input");
    if (file)
        file->finish(run, input.rows(), {{"rows", input.rows()}, {"dim", encoder.dimensions()}});
    runtime.ranks.leave();
}

} // namespace lathe
