#include "jobs/classifier/class_options.h"

#include "data/datasets/splits.h"

#include <algorithm>
#include <numeric>

namespace lathe {

void LabelOptions::describe(OptionSet& set)
{
    set.add("data.label_case", &letterCase, msg("Case of labels"),
            msg("Whether labels that differ only in case are one class. auto ignores case, but "
                "asks about single letters."))
        .oneOf({"auto", "ignore", "keep"})
        .advanced();
    set.add("data.missing_labels", &missing, msg("Missing labels"),
            msg("Whether a label such as NA is a class, or its row is skipped. auto asks."))
        .oneOf({"auto", "class", "skip"})
        .advanced();
}

void ClassLoss::describe(OptionSet& set)
{
    set.add("training.min_class_weight", &minWeight, msg("Minimum class weight"),
            msg("A class's weight in the loss is rows / (classes * its rows), but no less than "
                "this."))
        .range(1e-6, 1e6)
        .advanced();
    set.add("training.max_class_weight", &maxWeight, msg("Maximum class weight"),
            msg("The upper limit of a class's weight in the loss. With both limits at 1, all rows "
                "weigh the same."))
        .range(1e-6, 1e6)
        .advanced();
    set.add("training.label_smoothing", &smoothing, msg("Label smoothing"),
            msg("The part of each row's target that is spread over all classes. 0 is off."))
        .range(0, 0.9)
        .advanced();
}

void ClassLoss::requireValid() const
{
    if (minWeight > maxWeight)
        throw InputError(msg("training.min_class_weight is above training.max_class_weight."),
                         "training.min_class_weight");
}

std::vector<float> ClassLoss::weightsFor(const std::vector<LabelledExample>& examples,
                                         std::size_t classes) const
{
    std::vector<double> counts(classes);
    for (const LabelledExample& example : examples)
        ++counts[example.label];
    std::ranges::replace(counts, 0, 1);
    const double even = std::reduce(counts.begin(), counts.end()) / static_cast<double>(classes);
    std::vector<float> weights(classes);
    std::ranges::transform(counts, weights.begin(), [&](double count) {
        return static_cast<float>(std::clamp(even / count, minWeight, maxWeight));
    });
    return weights;
}

void describeTestFraction(OptionSet& set, double& fraction)
{
    set.add(
           "data.test_fraction", &fraction, msg("Test fraction"),
           msg("The fraction of each class that is held out when there is no test file. 0 is off."))
        .range(0, 0.9)
        .advanced();
}

void requireRowsLeftToTrain(double testFraction, double validationFraction)
{
    if (testFraction + validationFraction >= 1)
        throw InputError(
            msg("data.test_fraction and data.validation_fraction leave nothing to train on."),
            "data.test_fraction");
}

InputError tooFewRowsFor(const std::string& split, const Path& file)
{
    return InputError(msg("%1 has too few rows with different inputs to set some aside for %2 and "
                          "keep every class in training. Add some, or give data.%3.",
                          file, splitTitle(split), split),
                      "data.train");
}

Message validationIsOptimistic()
{
    return msg("The best step is chosen on validation, so that metric is optimistic. Give "
               "data.test or data.test_fraction for one that is not.");
}

} // namespace lathe
