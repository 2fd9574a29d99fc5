#include "data/examples/telemetry.h"

#include "base/numbers.h"
#include "base/random.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lathe {
namespace {

enum HostState { Idle, Serving, Backup, Mining, Beaconing };
enum Reading { Cpu, Memory, DiskRead, DiskWrite, NetIn, NetOut, ReadingCount };

using Readings = std::array<double, ReadingCount>;

constexpr std::array hostStateNames{"idle", "serving", "backup", "mining", "beaconing"};
constexpr std::array<double, 5> hostStateProbabilities{0.55, 0.25, 0.1, 0.06, 0.04};

double bellCurve(Random& random)
{
    return 2 * (random.uniform() + random.uniform() + random.uniform() - 1.5);
}

HostState drawState(Random& random)
{
    double left = random.uniform();
    int state = Idle;
    while (state < Beaconing && (left -= hostStateProbabilities[state]) > 0)
        ++state;
    return static_cast<HostState>(state);
}

/// What a state adds to a host's own levels. `strength` differs from one episode to the next.
Readings loadOf(HostState state, int second, double strength, Random& random)
{
    Readings load{};
    const double burst = random.chance(0.5) ? 2 * random.uniform() : 0;
    if (state == Serving)
        load = {40 * burst, 4, 3 * burst, 0, 12 * burst, 20 * burst};
    else if (state == Backup)
        load = {10, 2, 14 + 8 * std::sin(second * 0.9), 3, 1, 12};
    else if (state == Mining)
        load = {24, 3, 0, 0, 0, second % 9 == 0 ? 3.0 : 0};
    else if (state == Beaconing && second % 4 == 0)
        load = {3, 0, 0, 0, 4, 9};
    for (double& value : load)
        value *= strength;
    return load;
}

void addHost(int host, int seconds, Random& random, std::string& csv)
{
    constexpr Readings noise{5, 1, 2, 2, 1.5, 1.5};
    Readings levels{};
    for (std::size_t i = 0; i < levels.size(); ++i)
        levels[i] = (i == Memory ? 30 : 3 * noise[i]) * (0.7 + 0.8 * random.uniform());
    HostState state = Idle;
    double strength = 1;
    for (int second = 0; second < seconds; ++second) {
        if (second % 40 == 0) {
            state = drawState(random);
            strength = 0.4 + 0.9 * random.uniform();
        }
        const Readings load = loadOf(state, second, strength, random);
        csv += "host-" + std::to_string(host) + "," + std::to_string(second);
        for (std::size_t i = 0; i < levels.size(); ++i)
            csv += "," + formatFixed(
                             std::max(0.0, levels[i] + load[i] + noise[i] * bellCurve(random)), 1);
        csv += std::string(",") + hostStateNames[state] + "\n";
    }
}

} // namespace

std::string generateTelemetry(int hosts, int secondsEach, std::int64_t seed)
{
    std::string csv = "host,second,cpu,memory,disk_read,disk_write,net_in,net_out,state\n";
    Random random{seed};
    for (int host = 1; host <= hosts; ++host)
        addHost(host, secondsEach, random, csv);
    return csv;
}

} // namespace lathe
