#pragma once

#include <torch/csrc/distributed/c10d/Backend.hpp>
#include <torch/csrc/distributed/c10d/Store.hpp>

/// The only entry point of lathe-nccl.so. That is a separate module because it links LibTorch's
/// CUDA library, which CPU runs must not load.
extern "C" void latheConnectNccl(const c10::intrusive_ptr<c10d::Store>& store, int rank, int count,
                                 std::chrono::milliseconds timeout,
                                 c10::intrusive_ptr<c10d::Backend>& backend);
