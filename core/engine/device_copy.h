#pragma once

#include <ATen/ATen.h>

namespace lathe {

/// Queues the copy of a batch's tensor. From memory that is not pinned, a copy first waits for all
/// that the GPU has been given, which then stands idle while the host queues more.
inline at::Tensor sendTo(at::Device device, const at::Tensor& values)
{
    return device.is_cpu() ? values : values.pin_memory().to(device, values.scalar_type(), true);
}

} // namespace lathe
