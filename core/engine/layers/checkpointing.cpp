#include "engine/layers/checkpointing.h"

#include <torch/csrc/autograd/custom_function.h>

namespace lathe {
namespace {

/// A call that can be made again with the same result.
struct RepeatableCall : torch::CustomClassHolder {
    std::function<at::Tensor(const at::Tensor&)> function;
    at::Generator generator;
    at::Tensor generatorState;

    /// Gradients are on in both calls, since operators choose other kernels without them.
    at::Tensor operator()(const at::Tensor& leaf)
    {
        const c10::AutoGradMode gradients(true);
        {
            const std::lock_guard lock(generator.mutex());
            if (generatorState.defined())
                generator.set_state(generatorState);
            else
                generatorState = generator.get_state();
        }
        return function(leaf);
    }
};

struct Checkpoint : torch::autograd::Function<Checkpoint> {
    static at::Tensor forward(torch::autograd::AutogradContext* context, const at::Tensor& input,
                              const c10::intrusive_ptr<RepeatableCall>& call)
    {
        context->save_for_backward({input});
        context->saved_data["call"] = c10::IValue::make_capsule(call);
        return (*call)(input.detach().requires_grad_()).detach();
    }

    static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                   const torch::autograd::variable_list& gradients)
    {
        const auto call = c10::static_intrusive_pointer_cast<RepeatableCall>(
            context->saved_data["call"].toCapsule());
        const at::Tensor leaf = context->get_saved_variables()[0].detach().requires_grad_();
        (*call)(leaf).backward(gradients[0]);
        return {leaf.grad(), {}};
    }
};

} // namespace

at::Tensor checkpointed(std::function<at::Tensor(const at::Tensor&)> function,
                        const at::Tensor& input)
{
    const auto call = c10::make_intrusive<RepeatableCall>();
    call->function = std::move(function);
    call->generator = at::globalContext().defaultGenerator(input.device());
    return Checkpoint::apply(input, call);
}

} // namespace lathe
