#include "system/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace lathe {
namespace {

class OrderedTasks {
public:
    explicit OrderedTasks(const std::function<Task()>& next) : m_next(next) {}

    void work()
    {
        for (std::size_t place = 0; Task task = take(place);) {
            try {
                post(place, task());
            } catch (...) {
                m_ended = true;
                post(place, rethrowing());
            }
        }
    }

    /// Blocks until the conclusion of task number `place` is ready. Empty past the last task.
    Conclusion conclusion(std::size_t place)
    {
        std::unique_lock lock(m_postMutex);
        m_posted.wait(lock, [&] { return m_conclusions.contains(place); });
        return std::move(m_conclusions.extract(place).mapped());
    }

    void end() { m_ended = true; }

private:
    static Conclusion rethrowing()
    {
        return [error = std::current_exception()] { std::rethrow_exception(error); };
    }

    Task take(std::size_t& place)
    {
        const std::lock_guard lock(m_takeMutex);
        if (m_ended)
            return {};
        place = m_taken++;
        Conclusion last;
        try {
            if (Task task = m_next())
                return task;
        } catch (...) {
            last = rethrowing();
        }
        m_ended = true;
        post(place, std::move(last));
        return {};
    }

    void post(std::size_t place, Conclusion conclusion)
    {
        const std::lock_guard lock(m_postMutex);
        m_conclusions[place] = std::move(conclusion);
        m_posted.notify_one();
    }

    const std::function<Task()>& m_next;
    std::mutex m_takeMutex;
    std::size_t m_taken = 0;
    std::atomic<bool> m_ended = false;
    std::mutex m_postMutex;
    std::condition_variable m_posted;
    std::map<std::size_t, Conclusion> m_conclusions;
};

} // namespace

void runInOrder(int threads, const std::function<Task()>& next)
{
    OrderedTasks tasks(next);
    std::vector<std::jthread> pool;
    try {
        while (std::ssize(pool) < threads)
            pool.emplace_back([&] { tasks.work(); });
        for (std::size_t place = 0; const Conclusion conclude = tasks.conclusion(place); ++place)
            conclude();
    } catch (...) {
        tasks.end();
        throw;
    }
}

void runInOrder(int threads, std::size_t count, const std::function<Conclusion(std::size_t)>& task)
{
    std::size_t next = 0;
    runInOrder(static_cast<int>(std::clamp<std::size_t>(count, 1, threads)), [&]() -> Task {
        if (next == count)
            return {};
        return [&task, number = next++] { return task(number); };
    });
}

} // namespace lathe
