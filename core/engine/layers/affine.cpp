#include "engine/layers/affine.h"

namespace lathe {

Affine Affine::of(const NamedTensors& weights, const Module& module, const std::string& prefix)
{
    if (!module)
        return {};
    return {weights.at(prefix + module.name + ".weight"),
            module.hasBias ? weights.at(prefix + module.name + ".bias") : at::Tensor()};
}

Affine Affine::in(at::ScalarType type) const
{
    return {weight.to(type), bias.defined() ? bias.to(type) : bias};
}

at::Tensor Affine::project(const at::Tensor& values) const
{
    return at::linear(values.to(weight.scalar_type()), weight, bias);
}

at::Tensor Affine::normalize(const at::Tensor& values, double epsilon) const
{
    return weight.defined() ? at::layer_norm(values, weight.sizes(), weight, bias, epsilon)
                            : values;
}

at::Tensor activated(const at::Tensor& values, Activation activation)
{
    switch (activation) {
    case Activation::Relu:
        return at::relu(values);
    case Activation::Silu:
        return at::silu(values);
    case Activation::Tanh:
        return at::tanh(values);
    default:
        return at::gelu(values, activation == Activation::GeluTanh ? "tanh" : "none");
    }
}

} // namespace lathe
