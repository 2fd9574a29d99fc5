#pragma once

#include "jobs/predict/scored_input.h"
#include "stats/binary.h"
#include "stats/classes.h"

#include <unordered_map>

namespace lathe {

/// The metrics of a predict run whose input has labels. Rows without one are left out.
class InputMetrics {
public:
    /// Both must outlive this.
    InputMetrics(const ScoredInput& input, const TableReader& table)
        : m_input(input), m_table(table), m_names(input.classes)
    {
    }

    /// `prediction` is "" for a row without one.
    void add(const Record& row, const std::string& prediction, double score);
    /// Adds `test`, or a warning that says why the labels give none.
    void addTo(Json& result, const PredictJob& job, const Progress& progress);

private:
    /// An index into m_names. Nothing for a missing label.
    std::optional<std::int32_t> classOf(const std::string& cell);
    /// A window has the commonest label of its rows.
    void countWindows(const PredictJob& job, const Progress& progress);
    Json pairMetrics() const;
    Json classMetrics() const;

    const ScoredInput& m_input;
    const TableReader& m_table;
    std::vector<std::string> m_names; ///< the classes, then labels that the model does not have
    std::unordered_map<std::string, std::optional<std::int32_t>> m_classOfCell;
    std::map<std::pair<std::int32_t, std::int32_t>, std::int64_t>
        m_counts;                                                       ///< by label and prediction
    std::unordered_map<std::int64_t, std::int32_t> m_windowPredictions; ///< by first row
    double m_pairLoss = 0;
    Message m_firstStranger; ///< where the first label is that the model does not have
};

} // namespace lathe
