#pragma once

#include <c10/util/Exception.h>

namespace lathe {

/// Whether a GPU, LibTorch's allocator for the CPU or operator new found no memory.
inline bool isOutOfMemory(const std::exception& error)
{
    const auto says = [&](const char* words) {
        return dynamic_cast<const c10::Error*>(&error) != nullptr &&
               std::string_view(error.what()).find(words) != std::string_view::npos;
    };
    return dynamic_cast<const c10::OutOfMemoryError*>(&error) != nullptr ||
           dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
           says("can't allocate memory") || says("CUBLAS_STATUS_ALLOC_FAILED") ||
           says("CUDA error: out of memory");
}

/// Calls `work`, and returns false if it ran out of memory. Other errors pass through.
template <typename Work>
bool fitsInMemory(Work&& work)
{
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        if (!isOutOfMemory(error))
            throw;
        return false;
    }
}

} // namespace lathe
