#include "base/clock.h"

#include <array>
#include <ctime>

namespace lathe {

namespace {

std::string formatTimeWith(double seconds, std::tm* (*split)(const std::time_t*, std::tm*),
                           const char* format)
{
    const auto whole = static_cast<std::time_t>(seconds);
    std::tm parts{};
    split(&whole, &parts);
    std::array<char, 40> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

} // namespace

double wallTime()
{
    using namespace std::chrono;
    return duration<double>(system_clock::now().time_since_epoch()).count();
}

std::string formatTime(double seconds)
{
    return formatTimeWith(seconds, localtime_r, "%Y-%m-%d %H:%M:%S");
}

std::string formatUtcTime(double seconds)
{
    return formatTimeWith(seconds, gmtime_r, "%Y-%m-%dT%H:%M:%S+00:00");
}

} // namespace lathe
