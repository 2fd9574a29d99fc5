#pragma once

#include "safetensors/safetensors.h"

#include <ATen/ATen.h>
#include <c10/core/GradMode.h>

#include <map>

namespace lathe {

using NamedTensors = std::map<std::string, at::Tensor>;

/// Reads a tensor stored as F16, BF16, F32 or F64 into fp32 on the CPU.
at::Tensor readTensor(const SafetensorsFile& file, const TensorInfo& info);

/// Writes fp32 tensors from any device.
void saveTensors(const Path& path, const NamedTensors& tensors);
/// Overwrites each tensor with the file's tensor of that name.
void restoreTensors(const Path& path, const NamedTensors& tensors);

} // namespace lathe
