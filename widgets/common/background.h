#pragma once

#include "base/progress.h"

#include <QObject>

#include <atomic>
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
class Background : public QObject {
    Q_OBJECT

public:
    ~Background() override { cancel(); }

    /// Runs `work(progress)` on the pool, then `done(result)` on the GUI thread. `work` may outlive
    /// the caller, so it must capture values only.
    template <typename Work, typename Done>
    void run(Work work, Done done)
    {
        start([work, done](const Progress& progress) -> std::function<void()> {
            if constexpr (std::is_void_v<decltype(work(progress))>) {
                work(progress);
                return done;
            } else {
                return [done, answer = work(progress)] { done(answer); };
            }
        });
    }

    bool isBusy() const { return m_cancelled != nullptr; }
    void cancel();

signals:
    void progressed(const lathe::ProgressUpdate& update);
    void failed(const lathe::Failure& failure);

private:
    void start(const std::function<std::function<void()>(const Progress&)>& work);

    std::shared_ptr<std::atomic<bool>> m_cancelled; ///< the running task's flag; null when idle
};

} // namespace lathe
