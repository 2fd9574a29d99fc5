#pragma once

#include "base/progress.h"

#include <QObject>

#include <atomic>
#include <deque>
#include <memory>

namespace lathe {

/// An error from background work, with its message in the window's language.
struct Failure {
    QString message;
    std::string key;                  ///< the job option to blame, or ""
    std::vector<std::string> choices; ///< if the error is a question: the values `key` can take

    /// Describes the exception being handled. Call it only inside a catch block.
    static Failure ofCurrentException();
};

/// Runs one task at a time on the thread pool, and delivers its result on the GUI thread. Starting
/// a new task, or destroying this object, cancels the old task and drops its result.
///
/// A cancelled call may still wait for a server's link. The pool grows so that it holds up no other
/// object's work, and one object takes at most three threads, so that such calls cannot pile up.
class Background : public QObject {
    Q_OBJECT

public:
    ~Background() override { cancel(); }

    /// Runs `work(progress)` on the pool, then `done(result)` on the GUI thread. `work` may outlive
    /// the caller, so it must capture values only.
    template <typename Work, typename Done>
    void run(Work work, Done done)
    {
        cancel();
        append(std::move(work), std::move(done));
    }

    /// Like run(), but the task waits its turn behind the earlier ones, and cancels none. It is for
    /// actions, which must all happen, and in order.
    template <typename Work, typename Done>
    void append(Work work, Done done)
    {
        m_waiting.emplace_back([work, done](const Progress& progress) -> std::function<void()> {
            if constexpr (std::is_void_v<decltype(work(progress))>) {
                work(progress);
                return done;
            } else {
                return [done, answer = work(progress)] { done(answer); };
            }
        });
        startNext();
    }

    bool isBusy() const { return m_cancelled != nullptr || !m_waiting.empty(); }
    void cancel();
    /// Asks the running task to stop, but still delivers its result if that comes too late. It is
    /// for an action of which the user must learn whether it has happened.
    void requestStop();

signals:
    void progressed(const lathe::ProgressUpdate& update);
    /// A task has ended. Its `done`, or failed(), comes next.
    void ended();
    void failed(const lathe::Failure& failure);
    /// The task has stopped in time after requestStop().
    void stopped();

private:
    /// Does the work, and returns what delivers its result.
    using Task = std::function<std::function<void()>(const Progress&)>;
    using Flag = std::shared_ptr<std::atomic<bool>>;

    void startNext();
    void finish(const Flag& cancelled, const std::function<void()>& deliver);

    Flag m_cancelled; ///< the running task's flag; null when there is none
    Flag m_stopRequested;
    std::deque<Task> m_waiting;
    int m_threads = 0; ///< those of cancelled tasks too
};

} // namespace lathe
