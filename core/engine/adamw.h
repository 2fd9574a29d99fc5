#pragma once

#include "engine/tensor_files.h"
#include "jobs/shared_options.h"

namespace lathe {

/// AdamW in one fused pass over the weights that require gradients. Biases and norms, which are
/// the weights with one dimension, decay only if the options say so.
class AdamW {
public:
    AdamW(const NamedTensors& weights, const TrainingOptions& options);

    double gradientNorm() const;
    /// Makes update number `update`, from 1, with the gradients times `gradientFactor`.
    void step(std::int64_t update, double learningRate, double gradientFactor);
    void clearGradients();

    /// The running averages, to save and to restore in place.
    const NamedTensors& moments() const { return m_moments; }

private:
    struct Group {
        double decay = 0;
        std::vector<at::Tensor> weights;
        std::vector<at::Tensor> means;
        std::vector<at::Tensor> squares;
    };

    static std::vector<at::Tensor> gradientsOf(const Group& group);

    TrainingOptions m_options;
    std::array<Group, 2> m_groups;
    NamedTensors m_moments;
};

} // namespace lathe
