#include "jobs/classifier/classifier_questions.h"

#include "base/random.h"
#include "data/datasets/classification/example_cells.h"
#include "jobs/classifier/classifier_data.h"
#include "jobs/classifier/classifier_model.h"
#include "jobs/run_model.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t longestExampleText = 400;
constexpr std::size_t mostSamples = 50;

ClassifierData dataOfRun(const RunFolder& run)
{
    return ClassifierData::reread(run.job().as<ClassifierJob>(), run.record().fingerprint, {});
}

/// The start of an example's values.
std::string shownValues(const ExampleSchema& schema, const ExampleSet& set, LabelledExample example)
{
    const bool cut = example.length > 4;
    example.length = cut ? 4 : example.length;
    const std::vector<std::string> cells = cellsOf(schema, set, example);
    std::string text;
    for (std::size_t i = 0; i < cells.size() && text.size() < longestExampleText; ++i)
        text += (i > 0 ? "  |  " : "") + schema.columns[schema.inputs[i].position] + ": " +
                cells[i] + (cut ? " …" : "");
    return text;
}

std::optional<RowTexts> readShownValues(const RunFolder& run, const std::string& split,
                                        std::size_t rows)
{
    ClassifierData data = dataOfRun(run);
    const auto found = std::ranges::find(data.splits, split, &ClassifierData::Split::name);
    if (found == data.splits.end() || found->set.size() != rows)
        return std::nullopt;
    return [schema = data.schema, set = std::move(found->set)](std::size_t row) {
        return shownValues(schema, set, set.examples[row]);
    };
}

RowForm rowFormWithSamples(const ReadRowForm& question, const RunQuestionContext& context)
{
    RowForm form = rowFormWithoutSamples(question, context);
    try {
        const ExampleSchema schema = ClassifierModel::read(modelFolderOf(context.run)).schema;
        const ClassifierData data = dataOfRun(context.run);
        const ExampleSet& set = data.splits[1].set;
        for (const LabelledExample& example : sampleOfEachClass(set.examples))
            form.samples.push_back(
                {example.row, data.labelNames[example.label], cellsOf(schema, set, example)});
    } catch (const InputError&) {
        // The model needs no data to answer, so the form only starts empty.
    }
    return form;
}

} // namespace

RowForm rowFormWithoutSamples(const ReadRowForm&, const RunQuestionContext& context)
{
    const ExampleSchema schema = ClassifierModel::read(modelFolderOf(context.run)).schema;
    RowForm form;
    for (const InputColumn& input : schema.inputs)
        form.fields.push_back({schema.columns[input.position], input.categories,
                               schema.windows || input.kind == ColumnProfile::Kind::Series});
    return form;
}

std::vector<LabelledExample> sampleOfEachClass(std::vector<LabelledExample> examples)
{
    Random{0}.shuffle(examples);
    std::map<std::int32_t, std::size_t> seen;
    std::multimap<std::size_t, LabelledExample> byRound;
    for (const LabelledExample& example : examples) {
        if (seen[example.label] < mostSamples)
            byRound.emplace(seen[example.label]++, example);
    }
    examples.clear();
    for (auto next = byRound.begin(); next != byRound.end() && examples.size() < mostSamples;
         ++next)
        examples.push_back(next->second);
    return examples;
}

RowAnswer classifyTypedRow(const TryRow& row, const RunQuestionContext& context)
{
    const Path model = modelFolderOf(context.run);
    return rowAnswerFrom(
        context.askWorker(
            {{"command", "classify"}, {"model", model.string()}, {"values", row.cells}}),
        model);
}

RowAnswer rowAnswerFrom(const Json& reply, const Path& model)
{
    RowAnswer answer{.step = stepOfModel(model)};
    for (const Json& warning : reply.at("warning_messages"))
        answer.warnings.push_back(messageFromJson(warning));
    for (std::size_t i = 0; i < reply.at("classes").size(); ++i)
        answer.classes.emplace_back(reply.at("classes").at(i), reply.at("probabilities").at(i));
    std::ranges::stable_sort(answer.classes, std::greater<>(),
                             &std::pair<std::string, double>::second);
    return answer;
}

RunAnswerers classifierAnswerers()
{
    RunAnswerers all = classResultAnswerers<readShownValues>();
    all.insert(all.end(), {answerer(rowFormWithSamples), answerer(classifyTypedRow)});
    return all;
}

EvaluatedRows evaluatedClasses(const RunFolder& run, const std::string& split)
{
    return evaluatedClassesOf(run, split, readShownValues);
}

} // namespace lathe
