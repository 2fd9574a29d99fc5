#include "jobs/text_classifier/text_questions.h"

#include "base/strings.h"
#include "data/datasets/pairs/record_text.h"
#include "jobs/run_model.h"
#include "jobs/text_classifier/labelled_texts.h"

namespace lathe {
namespace {

constexpr std::size_t longestShownText = 2000;

LabelledTexts textsOfRun(const RunFolder& run)
{
    return LabelledTexts::reread(run.job().as<TextClassifierJob>(), run.record().fingerprint, {});
}

std::vector<std::string> fieldsOfModel(const Path& model)
{
    return ModelSidecar::read(model).value_or(ModelSidecar()).fields;
}

std::optional<RowTexts> readShownTexts(const RunFolder& run, const std::string& split,
                                       std::size_t rows)
{
    const LabelledTexts data = textsOfRun(run);
    const auto found = std::ranges::find(data.splits, split, &LabelledTexts::Split::name);
    if (found == data.splits.end() || found->examples.size() != rows)
        return std::nullopt;
    std::vector<std::string> texts;
    for (const LabelledExample& example : found->examples) {
        const std::string& text = data.texts[example.first];
        const std::size_t end = text.find(' ', longestShownText);
        texts.push_back(end == text.npos ? text : text.substr(0, end) + " …");
    }
    return [texts = std::move(texts)](std::size_t row) { return texts[row]; };
}

RowForm textFormWithSamples(const ReadRowForm& question, const RunQuestionContext& context)
{
    RowForm form = textFormWithoutSamples(question, context);
    try {
        const LabelledTexts data = textsOfRun(context.run);
        for (const LabelledExample& example : sampleOfEachClass(data.splits[1].examples)) {
            const std::string& text = data.texts[example.first];
            std::vector<std::string> cells(form.fields.size());
            for (const RecordPart& part : splitRecord(text, data.fields))
                cells.at(part.field) = data.fields.empty() ? part.value : trimmed(part.value);
            form.samples.push_back({example.row, data.labelNames[example.label], cells});
        }
    } catch (const InputError&) {
        // The model needs no data to answer, so the form only starts empty.
    }
    return form;
}

} // namespace

RowForm textFormWithoutSamples(const ReadRowForm&, const RunQuestionContext& context)
{
    RowForm form;
    for (const std::string& field : fieldsOfModel(modelFolderOf(context.run)))
        form.fields.push_back({.name = field, .isText = true});
    if (form.fields.empty())
        form.fields.push_back({.name = "text", .isText = true});
    return form;
}

RowAnswer classifyTypedText(const TryRow& row, const RunQuestionContext& context)
{
    const Path model = modelFolderOf(context.run);
    const std::vector<std::string> fields = fieldsOfModel(model);
    if (row.cells.size() != std::max<std::size_t>(1, fields.size()))
        throw InputError(
            msg("The model needs one value for each of %1.",
                quotedList(fields.empty() ? std::vector<std::string>{"text"} : fields)));
    return rowAnswerFrom(
        context.askWorker({{"command", "classify-text"},
                           {"model", model.string()},
                           {"text", recordText(fields, row.cells)},
                           {"max_length", context.run.job().value("model.max_length")}}),
        model);
}

RunAnswerers textClassifierAnswerers()
{
    RunAnswerers all = classResultAnswerers<readShownTexts>();
    all.insert(all.end(), {answerer(textFormWithSamples), answerer(classifyTypedText)});
    return all;
}

EvaluatedRows evaluatedTexts(const RunFolder& run, const std::string& split)
{
    return evaluatedClassesOf(run, split, readShownTexts);
}

} // namespace lathe
