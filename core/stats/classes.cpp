#include "stats/classes.h"

#include "stats/binary.h"

namespace lathe {

void ClassConfusion::add(std::size_t label, std::size_t prediction, std::int64_t rows)
{
    if (label >= m_classes || prediction >= m_classes)
        throw InputError(msg("A count is for a class that the model does not have."));
    m_counts[label * m_classes + prediction] += rows;
}

ClassMetrics ClassConfusion::metricsOf(std::size_t label) const
{
    Confusion against{.truePositives = count(label, label)};
    for (std::size_t other = 0; other < m_classes; ++other) {
        against.falseNegatives += other == label ? 0 : count(label, other);
        against.falsePositives += other == label ? 0 : count(other, label);
    }
    return {against.truePositives + against.falseNegatives, against.precision(), against.recall(),
            against.f1()};
}

double ClassConfusion::meanOverPresent(double ClassMetrics::*metric) const
{
    double sum = 0;
    double present = 0;
    for (std::size_t label = 0; label < m_classes; ++label) {
        const ClassMetrics metrics = metricsOf(label);
        sum += metrics.*metric;
        present += metrics.rows > 0 ? 1 : 0;
    }
    return present > 0 ? sum / present : 0;
}

double ClassConfusion::accuracy() const
{
    double right = 0;
    double all = 0;
    for (std::size_t label = 0; label < m_classes; ++label) {
        right += static_cast<double>(count(label, label));
        all += static_cast<double>(metricsOf(label).rows);
    }
    return all > 0 ? right / all : 0;
}

Json ClassConfusion::toJson() const
{
    Json cells = Json::array();
    for (std::size_t i = 0; i < m_counts.size(); ++i) {
        if (m_counts[i] > 0)
            cells.push_back({i / m_classes, i % m_classes, m_counts[i]});
    }
    return cells;
}

ClassConfusion ClassConfusion::fromJson(const Json& cells, std::size_t classes)
{
    ClassConfusion confusion(classes);
    for (const Json& cell : cells)
        confusion.add(cell.at(0), cell.at(1), cell.at(2));
    return confusion;
}

} // namespace lathe
