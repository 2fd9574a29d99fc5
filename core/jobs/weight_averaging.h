#pragma once

#include "options/job.h"

namespace lathe {

/// The option training.weight_averaging, which makes the model a running average of the weights.
struct WeightAveraging {
    /// The average's time constant, as a fraction of the steps so far. 0 is off.
    double fraction = 0;

    /// `usual` is a sentence on the job's default.
    void describe(OptionSet& set, const Message& usual);
    /// Takes the job's default, unless the option was given, or the run is too short to gain.
    void setDefault(double usual, const Job& given, std::int64_t steps);
};

} // namespace lathe
