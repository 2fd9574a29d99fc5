#include "linkage/scores/logistic_regression.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lathe {
namespace {

using Vector = std::vector<double>;

double inner(const Vector& one, const Vector& other)
{
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

void addScaled(Vector& sum, double factor, const Vector& term)
{
    for (std::size_t place = 0; place < sum.size(); ++place)
        sum[place] += factor * term[place];
}

/// The problem over only the features that occur, each scaled so that its prior is standard normal.
class ScaledProblem {
public:
    ScaledProblem(const LogisticExamples& examples, std::span<const float> spreads)
        : m_targets(examples.targets), m_features(examples.features)
    {
        for (const Term& term : m_features.items())
            m_ids.push_back(term.id);
        std::ranges::sort(m_ids);
        m_ids.erase(std::unique(m_ids.begin(), m_ids.end()), m_ids.end());
        for (std::size_t example = 0; example < m_features.size(); ++example) {
            for (Term& term : m_features[example])
                term = {static_cast<std::uint32_t>(std::ranges::lower_bound(m_ids, term.id) -
                                                   m_ids.begin()),
                        term.weight * spreads[term.id]};
        }
    }

    const std::vector<std::uint32_t>& ids() const { return m_ids; }

    double loss(const Vector& point) const
    {
        double sum = inner(point, point) / 2;
        for (std::size_t example = 0; example < m_targets.size(); ++example) {
            const auto [offset, probability, weight] = m_targets[example];
            const double logit = offset + rowTimes(example, point);
            sum += weight * (std::max(logit, 0.0) + std::log1p(std::exp(-std::abs(logit))) -
                             probability * logit);
        }
        return sum;
    }

    /// Newton's step from `point`, by conjugate gradients.
    Vector newtonStep(const Vector& point) const
    {
        Vector curvatures(m_targets.size());
        Vector residual(point.size());
        addScaled(residual, -1, point);
        for (std::size_t example = 0; example < m_targets.size(); ++example) {
            const auto [offset, probability, weight] = m_targets[example];
            const double predicted = 1 / (1 + std::exp(-offset - rowTimes(example, point)));
            curvatures[example] = weight * predicted * (1 - predicted);
            addRow(example, weight * (probability - predicted), residual);
        }
        Vector step(point.size());
        Vector direction = residual;
        double squares = inner(residual, residual);
        const double enough = squares * 1e-4;
        for (int round = 0; round < 100 && squares > enough; ++round) {
            Vector curved = direction;
            for (std::size_t example = 0; example < m_targets.size(); ++example)
                addRow(example, curvatures[example] * rowTimes(example, direction), curved);
            const double length = squares / inner(direction, curved);
            addScaled(step, length, direction);
            addScaled(residual, -length, curved);
            const double before = std::exchange(squares, inner(residual, residual));
            addScaled(direction, squares / before - 1, direction);
            addScaled(direction, 1, residual);
        }
        return step;
    }

private:
    double rowTimes(std::size_t example, const Vector& vector) const
    {
        double sum = 0;
        for (const Term& term : m_features[example])
            sum += term.weight * vector[term.id];
        return sum;
    }

    void addRow(std::size_t example, double factor, Vector& sum) const
    {
        for (const Term& term : m_features[example])
            sum[term.id] += factor * term.weight;
    }

    const std::vector<LogisticExamples::Target>& m_targets;
    Ragged<Term> m_features;
    std::vector<std::uint32_t> m_ids;
};

} // namespace

std::vector<float> fitLogistic(const LogisticExamples& examples, std::span<const float> spreads)
{
    const ScaledProblem problem(examples, spreads);
    Vector point(problem.ids().size());
    double loss = problem.loss(point);
    for (int round = 0; round < 30; ++round) {
        const Vector step = problem.newtonStep(point);
        const double before = loss;
        for (int halvings = 0; halvings < 20 && loss == before; ++halvings) {
            Vector moved = point;
            addScaled(moved, std::ldexp(1.0, -halvings), step);
            if (const double movedLoss = problem.loss(moved); movedLoss < loss) {
                loss = movedLoss;
                point = std::move(moved);
            }
        }
        if (before - loss < 1e-3)
            break;
    }
    std::vector<float> coefficients(spreads.size());
    for (std::size_t place = 0; place < point.size(); ++place) {
        const std::uint32_t id = problem.ids()[place];
        coefficients[id] = static_cast<float>(point[place]) * spreads[id];
    }
    return coefficients;
}

float weightedSum(std::span<const Term> features, std::span<const float> coefficients)
{
    float sum = 0;
    for (const Term& feature : features)
        sum += feature.weight * coefficients[feature.id];
    return sum;
}

} // namespace lathe
