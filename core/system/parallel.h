#pragma once

#include <functional>

namespace lathe {

/// The part of a task that runs on the thread that called runInOrder(), after the task has
/// finished. A task must not return an empty one.
using Conclusion = std::function<void()>;
using Task = std::function<Conclusion()>;

/// Runs the tasks that `next` hands out, until it gives an empty one, on `threads` new threads.
/// `next` is called by one of them at a time. Conclusions run in the order of their tasks; the
/// first exception in that order ends the work and is thrown once every thread has returned.
void runInOrder(int threads, const std::function<Task()>& next);

/// runInOrder() over task(0) to task(count - 1), on no more threads than there are tasks.
void runInOrder(int threads, std::size_t count, const std::function<Conclusion(std::size_t)>& task);

} // namespace lathe
