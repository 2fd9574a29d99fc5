#include "engine/models/ridge_head.h"

namespace lathe {
namespace {

constexpr double interceptWeight = 100; ///< the square of a constant feature: next to no penalty

/// The factor that gives these outputs the least cross-entropy. It is bounded, since outputs
/// without a mistake would ask for any.
double logitScaleOf(const at::Tensor& outputs, const at::Tensor& labels, const at::Tensor& weights)
{
    std::pair<double, double> best{HUGE_VAL, 1};
    for (int step = -8; step <= 12; ++step) {
        const double scale = std::exp2(step / 4.0);
        const at::Tensor losses =
            at::cross_entropy_loss(outputs * scale, labels, {}, at::Reduction::None);
        best = std::min(best, {losses.dot(weights).item<double>(), scale});
    }
    return best.second;
}

} // namespace

Affine fitRidgeHead(const at::Tensor& features, const at::Tensor& labels,
                    const at::Tensor& rowWeights, std::int64_t classes)
{
    const at::Tensor weights = (rowWeights / rowWeights.mean()).to(at::kDouble);
    const at::Tensor roots = weights.sqrt().unsqueeze(1);
    const at::Tensor targets = (2 * at::one_hot(labels, classes) - 1) * roots;
    const auto [values, vectors] = at::linalg_eigh(at::mm(features, features.t())
                                                       .to(at::kDouble)
                                                       .add_(interceptWeight)
                                                       .mul_(roots)
                                                       .mul_(roots.t()));
    const at::Tensor projected = at::mm(vectors.t(), targets);
    const at::Tensor squares = vectors.square();

    double leastError = HUGE_VAL;
    at::Tensor duals = at::zeros_like(targets);
    at::Tensor heldOut = duals;
    for (int step = -10; step <= 2; ++step) {
        const at::Tensor inverses =
            1 / (values.clamp_min(0).unsqueeze(1) + std::pow(10, step / 2.0));
        const at::Tensor own = at::mm(vectors, inverses * projected);
        const at::Tensor residuals = own / at::mm(squares, inverses); // of each row when left out
        if (const auto error = residuals.square().sum().item<double>(); error < leastError) {
            leastError = error;
            duals = own * roots;
            heldOut = (targets - residuals) / roots;
        }
    }
    duals = duals * logitScaleOf(heldOut, labels, weights);
    return {at::mm(duals.t().to(at::kFloat), features),
            (duals.sum(0) * interceptWeight).to(at::kFloat)};
}

} // namespace lathe
