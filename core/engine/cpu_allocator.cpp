#include "engine/cpu_allocator.h"

#include <c10/core/CPUAllocator.h>
#include <c10/core/alignment.h>

#include <malloc.h>

namespace lathe {
namespace {

/// Aligns blocks by hand. LibTorch's allocator calls posix_memalign, which in glibc before 2.38
/// cannot reuse a hole of exactly the size that it is asked for, so the heap keeps growing.
class AligningAllocator : public c10::Allocator {
public:
    c10::DataPtr allocate(std::size_t bytes) override
    {
        if (bytes == 0)
            return {nullptr, at::kCPU};
        char* block = static_cast<char*>(::operator new(bytes + c10::gAlignment, std::nothrow));
        if (block == nullptr)
            throw std::bad_alloc();
        // The distance back to the block's start is kept in the byte before the data.
        const auto offset =
            c10::gAlignment - reinterpret_cast<std::uintptr_t>(block) % c10::gAlignment;
        char* data = block + offset;
        data[-1] = static_cast<char>(offset);
        return {data, data, release, at::kCPU};
    }

    c10::DeleterFnPtr raw_deleter() const override { return release; }

    void copy_data(void* to, const void* from, std::size_t bytes) const override
    {
        default_copy_data(to, from, bytes);
    }

private:
    static void release(void* data)
    {
        if (auto* bytes = static_cast<unsigned char*>(data))
            ::operator delete(bytes - bytes[-1]);
    }
};

} // namespace

void reuseTensorMemory()
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
    static AligningAllocator allocator;
    c10::SetCPUAllocator(&allocator);
}

} // namespace lathe
