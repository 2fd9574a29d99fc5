#pragma once

#include "base/progress.h"
#include "system/parallel.h"

#include <algorithm>

namespace lathe {

/// The threads that long work may use, and how it is told to stop.
struct Workers {
    int threads = 1;
    Progress progress;

    /// Calls work(begin, end) for ranges of `size` that cover 0 to `count`, and then, on this
    /// thread and in order, `conclude` with what each returned. The ranges never depend on the
    /// threads.
    template <typename Work, typename Conclude>
    void mapRanges(std::size_t count, std::size_t size, const Work& work,
                   const Conclude& conclude) const
    {
        runInOrder(threads, (count + size - 1) / size, [&](std::size_t range) -> Conclusion {
            return [&, made = work(range * size, std::min(count, (range + 1) * size))] {
                progress.throwIfStopped();
                conclude(made);
            };
        });
    }

    /// Calls work(index) for each index below `count`, on several threads.
    template <typename Work>
    void forEach(std::size_t count, const Work& work, std::size_t size = 4096) const
    {
        const auto workOnRange = [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index)
                work(index);
            return end;
        };
        mapRanges(count, size, workOnRange, [](std::size_t) {});
    }
};

} // namespace lathe
