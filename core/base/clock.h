#pragma once

#include <chrono>
#include <string>

namespace lathe {

/// Seconds since 1970.
double wallTime();
/// Local time, such as "2026-03-01 14:05:09".
std::string formatTime(double seconds);
/// UTC in ISO 8601, such as "2026-03-01T13:05:09+00:00".
std::string formatUtcTime(double seconds);

/// Measures time that has passed, whatever happens to the wall clock.
class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - m_start).count(); }
    void restart() { m_start = Clock::now(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_start = Clock::now();
};

} // namespace lathe
