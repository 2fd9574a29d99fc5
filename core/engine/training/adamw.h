#pragma once

#include "engine/tensor_files.h"
#include "engine/training/table_adamw.h"
#include "options/shared_options.h"

namespace lathe {

/// Optimiser settings for the one embedding table whose gradient is sparse.
struct SparseRule {
    std::string weight; ///< the table's name, or "" if there is none
    double decay = 0;
    double learningRateFactor = 1;
    bool isLazy = true; ///< update only the rows that a step uses; false selects TableAdamW
};

/// Fused AdamW over the weights that require gradients. One-dimensional weights (biases and norms)
/// decay only if the options say so. A weight with no gradient in a step is left unchanged.
class AdamW {
public:
    AdamW(const NamedTensors& weights, const TrainingOptions& options, const SparseRule& sparse);

    double gradientNorm() const;
    /// Applies update number `update`, counted from 1, with the gradients times `gradientFactor`.
    void step(std::int64_t update, double learningRate, double gradientFactor);
    void clearGradients();

    /// Adam's first and second moments, which a checkpoint saves and restores in place.
    const NamedTensors& moments() const { return m_moments; }

private:
    struct Slot {
        at::Tensor weight;
        at::Tensor mean;
        at::Tensor square;
        at::Tensor gradient;
    };
    struct Group {
        double decay = 0;
        double learningRateFactor = 1;
        std::vector<Slot> slots;
    };

    /// The group's slots that have a gradient. For a sparse gradient, the slot holds copies of just
    /// the rows that it touches.
    static std::vector<Slot> activeSlots(const Group& group);

    TrainingOptions m_options;
    std::array<Group, 3> m_groups; ///< matrices, biases and norms, and the sparse table
    NamedTensors m_moments;
    std::optional<TableAdamW> m_table; ///< updates the sparse table, unless SparseRule::isLazy
};

} // namespace lathe
