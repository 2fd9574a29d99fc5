#include "stats/shared_list.h"

#include <sys/mman.h>

namespace lathe {

void adviseHugePages(void* block, std::size_t bytes)
{
    constexpr std::size_t hugePage = 2 << 20;
    if (bytes >= 4 * hugePage && std::align(hugePage, hugePage, block, bytes) != nullptr)
        madvise(block, bytes / hugePage * hugePage, MADV_HUGEPAGE);
}

} // namespace lathe
