#pragma once

#include "data/datasets/classification/example_set.h"
#include "options/option.h"

// The options and refusals that the classifier shares with the text classifier.
namespace lathe {

struct LabelOptions {
    std::string letterCase = "auto"; ///< or "ignore" or "keep"
    std::string missing = "auto";    ///< or "class" or "skip"

    void describe(OptionSet& set);
};

/// Cross-entropy, with inverse-frequency class weights.
struct ClassLoss {
    double minWeight = 0.1;
    double maxWeight = 20;
    double smoothing = 0; ///< of the labels

    void describe(OptionSet& set);
    void requireValid() const;
    /// The loss weight of each class: rows / (classes * its rows), within the limits. An empty
    /// class counts as one row.
    std::vector<float> weightsFor(const std::vector<LabelledExample>& examples,
                                  std::size_t classes) const;
};

void describeTestFraction(OptionSet& set, double& fraction);
/// Throws InputError if those fractions of the training file are all of it.
void requireRowsLeftToTrain(double testFraction, double validationFraction);
/// The error for a split that cannot be drawn from the rows of `file`.
InputError tooFewRowsFor(const std::string& split, const Path& file);
/// The note for a job without a test split.
Message validationIsOptimistic();

} // namespace lathe
