#include "widgets/common/background.h"

#include "base/clock.h"

#include "widgets/common/language.h"
#include <QCoreApplication>
#include <QThreadPool>

namespace lathe {
namespace {

/// Background tasks block on disks, downloads and the worker, so the pool has more threads than
/// cores.
constexpr int backgroundThreads = 16;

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
    if (m_cancelled)
        *std::exchange(m_cancelled, nullptr) = true;
}

void Background::start(const std::function<std::function<void()>(const Progress&)>& work)
{
    cancel();
    const auto cancelled = m_cancelled = std::make_shared<std::atomic<bool>>(false);
    // `this` is used only on the GUI thread, and only if the task has not been cancelled.
    const auto post = [cancelled](const std::function<void()>& action) {
        QMetaObject::invokeMethod(QCoreApplication::instance(), [cancelled, action] {
            if (!*cancelled)
                action();
        });
    };
    QThreadPool* pool = QThreadPool::globalInstance();
    pool->setMaxThreadCount(backgroundThreads);
    pool->start([this, work, cancelled, post] {
        Stopwatch sinceUpdate;
        const auto onUpdate = [&](const ProgressUpdate& update) {
            if (sinceUpdate.seconds() < 0.1)
                return;
            sinceUpdate.restart();
            post([this, update] { emit progressed(update); });
        };
        std::function<void()> deliver;
        try {
            deliver = work({onUpdate, [&] { return cancelled->load(); }});
        } catch (...) {
            deliver = [this, failure = Failure::ofCurrentException()] { emit failed(failure); };
        }
        post([this, deliver] {
            cancel();
            deliver();
        });
    });
}

} // namespace lathe
