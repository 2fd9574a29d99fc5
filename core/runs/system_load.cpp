#include "runs/system_load.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "system/gpus/gpu_users.h"
#include "system/run_usage.h"

#include <cmath>

namespace lathe {
namespace {

/// A sample is recorded each second at first, and later every 15 s, which takes 0.6 MB a day.
double secondsBetweenRecords(double elapsed)
{
    return std::clamp(elapsed / 600, 1.0, 15.0);
}

/// Appends a line "SECOND,METRIC,VALUE" to the run's file for each value of a sample.
class LoadRecorder {
public:
    LoadRecorder(const RunFolder& run, std::vector<Gpu> gpus)
        : m_file(run.systemLoadFile()), m_gpus(std::move(gpus)),
          m_mayEndInHalfALine(pathExists(m_file))
    {
        const MetricHistory earlier = readSystemLoad(run);
        for (const auto& [metric, series] : earlier.series())
            m_firstSecond = std::max(m_firstSecond, series.steps.back() + 1);
    }

    void operator()(const RunUsage& usage)
    {
        m_mostBytes = std::max(m_mostBytes, usage.memoryBytes);
        const double now = m_sinceStart.seconds();
        if (m_last > 0 && now - m_last < secondsBetweenRecords(now))
            return;
        std::string lines = m_mayEndInHalfALine ? "!\n" : ""; // so that it is not read as whole
        const auto add = [&](const std::string& metric, double value) {
            lines += formatFixed(m_firstSecond + std::floor(now), 0) + "," + metric + "," +
                     formatFixed(value, 1) + "\n";
        };
        add("cpu",
            100 * std::max(0.0, usage.processorSeconds - m_processorSeconds) / (now - m_last));
        add("memory", static_cast<double>(std::exchange(m_mostBytes, 0)) / 1e6);
        for (const Gpu& given : m_gpus) {
            const auto gpu = findGpu(given.id);
            if (!gpu)
                continue;
            const std::string name = "gpu" + std::to_string(given.number);
            add(name + "/utilization", 100 * gpu->load);
            add(name + "/memory",
                static_cast<double>(
                    gpuBytesOf(given.id, usage.processes).value_or(gpu->usedBytes)) /
                    1e6);
        }
        m_processorSeconds = usage.processorSeconds;
        m_last = now;
        try {
            File::openToAppend(m_file).write(lines);
            m_mayEndInHalfALine = false;
        } catch (const Error&) {
            m_mayEndInHalfALine = true; // A full disk loses the sample. The run itself reports it.
        }
    }

private:
    Path m_file;
    std::vector<Gpu> m_gpus;
    bool m_mayEndInHalfALine; ///< which a kill or a full disk leaves
    Stopwatch m_sinceStart;
    double m_firstSecond = 0;
    double m_last = 0; ///< when the last sample was recorded
    double m_processorSeconds = ownProcessorSeconds();
    std::uint64_t m_mostBytes = 0; ///< since then
};

} // namespace

std::vector<Gpu> gpusOfRun(const Job& job)
{
    const bool isCpuOnly = !job.type().has("compute.device") ||
                           job.value("compute.device") == "cpu" ||
                           (runnerOf(job) != nullptr && !job.type().runsUserProgram);
    return isCpuOnly ? std::vector<Gpu>() : surveyGpus().gpus;
}

void recordSystemLoad(const RunFolder& run, const Job& job)
{
    watchRunUsage(LoadRecorder(run, gpusOfRun(job)));
}

MetricHistory readSystemLoad(const RunFolder& run)
{
    MetricHistory history;
    std::vector<std::string> lines =
        splitAt(pathExists(run.systemLoadFile()) ? readFile(run.systemLoadFile()) : "", '\n');
    lines.pop_back();
    for (const std::string& line : lines) {
        const std::vector<std::string> cells = splitAt(line, ',');
        const auto second = parseInteger(cells.front());
        if (const auto value = parseNumber(cells.back()); cells.size() == 3 && second && value)
            history.add("system/" + cells[1], *second, std::nullopt, *value);
    }
    history.sortByStep();
    return history;
}

} // namespace lathe
