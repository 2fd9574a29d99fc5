#pragma once

#include <ATen/ATen.h>

namespace lathe {

/// Copies a batch's tensor to `device` without blocking. It is pinned first: a copy from pageable
/// memory waits for all queued GPU work, which leaves the GPU idle while the host queues more.
inline at::Tensor sendTo(at::Device device, const at::Tensor& values)
{
    return device.is_cpu() ? values : values.pin_memory().to(device, values.scalar_type(), true);
}

} // namespace lathe
