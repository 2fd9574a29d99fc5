#pragma once

#include "jobs/classifier/classifier_data.h"

namespace lathe {

/// Holds out validation and test splits from a classifier's training rows, for a job that gives no
/// file for them.
class SplitDrawer {
public:
    /// `inherited` is what the job's starting weights were trained on.
    SplitDrawer(const ClassifierJob& job, const ExampleSchema& schema, ClassifierData::Split& train,
                const TrainedInputs& inherited, CheckReport& report);

    /// Moves about `fraction` of the training split into a new split. `laterFraction` is what a
    /// later draw will take of the same rows. Throws InputError if no rows can be spared.
    ClassifierData::Split draw(const std::string& name, double fraction, double laterFraction);

private:
    bool byTime() const { return m_usesCurrentRules && m_schema.windows && !m_schema.group; }
    InputError tooFewFor(const std::string& name) const;

    const ExampleSchema& m_schema;
    ClassifierData::Split& m_train;
    std::int64_t m_seed;
    bool m_usesCurrentRules;
    TrainedInputs m_barred; ///< the inputs that no drawn split may have
    CheckReport& m_report;
};

} // namespace lathe
