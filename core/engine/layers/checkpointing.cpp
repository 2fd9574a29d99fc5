#include "engine/layers/checkpointing.h"

#include <torch/csrc/autograd/custom_function.h>

namespace lathe {
namespace {

/// A call that can be made again with the same result.
struct RepeatableCall : torch::CustomClassHolder {
    CheckpointedFunction function;
    at::Generator generator;
    at::Tensor generatorState;

    /// Gradients are on in both calls, since operators choose other kernels without them.
    at::Tensor operator()(const at::Tensor& leaf, const at::Tensor& shared)
    {
        const c10::AutoGradMode gradients(true);
        {
            const std::lock_guard lock(generator.mutex());
            if (generatorState.defined())
                generator.set_state(generatorState);
            else
                generatorState = generator.get_state();
        }
        return function(leaf, shared);
    }
};

at::Tensor leafOf(const at::Tensor& tensor)
{
    return tensor.defined() ? tensor.detach().requires_grad_() : tensor;
}

struct Checkpoint : torch::autograd::Function<Checkpoint> {
    static at::Tensor forward(torch::autograd::AutogradContext* context, const at::Tensor& input,
                              const std::optional<at::Tensor>& shared,
                              const c10::intrusive_ptr<RepeatableCall>& call)
    {
        context->save_for_backward({input, shared.value_or(at::Tensor())});
        context->saved_data["call"] = c10::IValue::make_capsule(call);
        return (*call)(leafOf(input), leafOf(shared.value_or(at::Tensor()))).detach();
    }

    static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                   const torch::autograd::variable_list& gradients)
    {
        const auto call = c10::static_intrusive_pointer_cast<RepeatableCall>(
            context->saved_data["call"].toCapsule());
        const torch::autograd::variable_list saved = context->get_saved_variables();
        const at::Tensor leaf = leafOf(saved[0]);
        const at::Tensor shared = leafOf(saved[1]);
        (*call)(leaf, shared).backward(gradients[0]);
        return {leaf.grad(), shared.defined() ? shared.grad() : shared, {}};
    }
};

} // namespace

at::Tensor checkpointed(CheckpointedFunction function, const at::Tensor& input,
                        const at::Tensor& shared)
{
    const auto call = c10::make_intrusive<RepeatableCall>();
    call->function = std::move(function);
    call->generator = at::globalContext().defaultGenerator(input.device());
    return Checkpoint::apply(input, shared.defined() ? std::optional(shared) : std::nullopt, call);
}

} // namespace lathe
