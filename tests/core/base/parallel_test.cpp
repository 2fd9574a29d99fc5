#include "base/error.h"
#include "system/parallel.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <thread>

namespace lathe {

RC_GTEST_PROP(RunInOrder, ConcludesInOrderUpToTheFirstFailure, ())
{
    const int count = *rc::gen::inRange(0, 30);
    const int firstBad = *rc::gen::inRange(0, 60);
    const bool failsToHandOut = *rc::gen::arbitrary<bool>();
    std::vector<int> concluded;
    std::string failure;
    int next = 0;
    try {
        runInOrder(*rc::gen::inRange(1, 6), [&]() -> Task {
            if (next == count)
                return {};
            if (failsToHandOut && next == firstBad)
                throw Error(verbatim(std::to_string(next)));
            return [&, task = next++]() -> Conclusion {
                std::this_thread::sleep_for(std::chrono::microseconds(task * 37 % 100));
                if (task >= firstBad)
                    throw Error(verbatim(std::to_string(task)));
                return [&, task] { concluded.push_back(task); };
            };
        });
    } catch (const Error& error) {
        failure = error.what();
    }
    std::vector<int> expected(std::min(count, firstBad));
    std::iota(expected.begin(), expected.end(), 0);
    RC_ASSERT(concluded == expected);
    RC_ASSERT(failure == (firstBad < count ? std::to_string(firstBad) : ""));
}

} // namespace lathe
