#include "widgets/common/background.h"

#include "widgets/common/language.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>

#include <mutex>
#include <optional>

namespace lathe {
namespace {

constexpr int mostThreadsPerObject = 3;
constexpr int progressMilliseconds = 100;

void postToGuiThread(std::function<void()> action)
{
    QMetaObject::invokeMethod(QCoreApplication::instance(), std::move(action),
                              Qt::QueuedConnection);
}

/// Passes the newest update to `show` on the GUI thread, at most once in progressMilliseconds.
std::function<void(const ProgressUpdate&)>
throttledUpdates(const std::function<void(const ProgressUpdate&)>& show)
{
    struct Newest {
        std::mutex mutex;
        std::optional<ProgressUpdate> update; ///< empty once it has been shown
    };
    const auto newest = std::make_shared<Newest>();
    const auto flush = [newest, show] {
        std::unique_lock lock(newest->mutex);
        const auto update = std::exchange(newest->update, std::nullopt);
        lock.unlock();
        if (update)
            show(*update);
    };
    return [newest, flush](const ProgressUpdate& update) {
        const std::lock_guard lock(newest->mutex);
        if (!std::exchange(newest->update, update))
            postToGuiThread([flush] { QTimer::singleShot(progressMilliseconds, flush); });
    };
}

} // namespace

Failure Failure::ofCurrentException()
{
    try {
        throw;
    } catch (const InputError& error) {
        return {translated(messageOf(error)), error.key(), error.choices()};
    } catch (const std::bad_alloc&) {
        return {Background::tr("Out of memory.")};
    } catch (const std::exception& error) {
        return {translated(messageOf(error))};
    } catch (...) {
        return {Background::tr("Unknown error.")};
    }
}

void Background::cancel()
{
    m_waiting.clear();
    if (m_cancelled)
        *std::exchange(m_cancelled, nullptr) = true;
}

void Background::requestStop()
{
    if (m_cancelled)
        *m_stopRequested = true;
}

void Background::startNext()
{
    if (m_cancelled || m_waiting.empty() || m_threads == mostThreadsPerObject)
        return;
    ++m_threads;
    const Flag cancelled = m_cancelled = std::make_shared<std::atomic<bool>>(false);
    const Flag stop = m_stopRequested = std::make_shared<std::atomic<bool>>(false);
    // `this` is used only on the GUI thread, and only if the task has not been cancelled.
    const auto show = [this, cancelled](const ProgressUpdate& update) {
        if (!*cancelled)
            emit progressed(update);
    };
    QThreadPool* pool = QThreadPool::globalInstance();
    pool->setMaxThreadCount(std::numeric_limits<int>::max());
    pool->start([this, alive = QPointer(this), task = std::move(m_waiting.front()), cancelled, stop,
                 show] {
        std::function<void()> deliver;
        try {
            deliver =
                task({throttledUpdates(show), [cancelled, stop] { return *cancelled || *stop; }});
        } catch (const Cancelled&) {
            deliver = [this, stop, failure = Failure::ofCurrentException()] {
                *stop ? emit stopped() : emit failed(failure);
            };
        } catch (...) {
            deliver = [this, failure = Failure::ofCurrentException()] { emit failed(failure); };
        }
        postToGuiThread([alive, cancelled, deliver = std::move(deliver)] {
            if (alive)
                alive->finish(cancelled, deliver);
        });
    });
    m_waiting.pop_front();
}

void Background::finish(const Flag& cancelled, const std::function<void()>& deliver)
{
    --m_threads;
    const bool isWanted = !cancelled->exchange(true);
    if (isWanted)
        m_cancelled = nullptr;
    startNext();
    if (isWanted) {
        emit ended();
        deliver();
    }
}

} // namespace lathe
