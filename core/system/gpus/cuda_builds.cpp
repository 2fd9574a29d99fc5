#include "system/gpus/cuda_builds.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <sstream>

namespace lathe {
namespace {

std::string withoutPoints(std::string version)
{
    std::erase(version, '.');
    return version;
}

std::int64_t majorOf(const std::string& version)
{
    return parseInteger(version.substr(0, version.find('.'))).value_or(0);
}

std::vector<CudaBuild> parseCudaBuilds(const std::string& table)
{
    std::vector<CudaBuild> builds;
    for (const std::string& line : splitAt(table, '\n')) {
        CudaBuild build;
        std::string least;
        std::string most;
        if (line.starts_with('#') || !(std::istringstream(line) >> build.version >>
                                       build.leastDriver >> least >> most >> build.index))
            continue;
        build.leastCapability = static_cast<int>(majorOf(withoutPoints(least)));
        build.mostCapability = static_cast<int>(majorOf(withoutPoints(most)));
        if (build.index == "-")
            build.index.clear();
        builds.push_back(build);
    }
    return builds;
}

} // namespace

std::string CudaBuild::tag() const
{
    return "cu" + withoutPoints(version);
}

Message CudaBuild::obstacleFor(const Gpu& gpu, const GpuSurvey& survey) const
{
    if (gpu.capability > 0 && (gpu.capability < leastCapability || gpu.capability > mostCapability))
        return msg("LibTorch for CUDA %1 has no kernels for the %2, of compute capability %3",
                   version, gpu.name, formatFixed(gpu.capability / 10.0, 1));
    // With NVIDIA's forward compatibility package, an older driver serves a newer CUDA.
    if (const std::int64_t driver = majorOf(survey.driver);
        driver > 0 && driver < leastDriver && survey.cudaMajor < majorOf(version))
        return msg("LibTorch for CUDA %1 needs NVIDIA driver %2 or later, and this one is %3",
                   version, leastDriver, survey.driver);
    return {};
}

std::int64_t CudaBuild::gpusServed(const GpuSurvey& survey) const
{
    return std::ranges::count_if(survey.gpus,
                                 [&](const Gpu& gpu) { return obstacleFor(gpu, survey).empty(); });
}

const std::vector<CudaBuild>& CudaBuild::all()
{
    static const std::vector<CudaBuild> builds = parseCudaBuilds(
#include "cuda-builds.txt.inc"
    );
    return builds;
}

const CudaBuild* CudaBuild::named(const std::string& version)
{
    const auto found = std::ranges::find(all(), version, &CudaBuild::version);
    return found == all().end() ? nullptr : &*found;
}

const CudaBuild& CudaBuild::forThisMachine()
{
    const std::string wanted = environmentVariable("LATHE_CUDA");
    if (wanted.empty()) {
        const GpuSurvey survey = surveyAllGpus();
        return *std::ranges::max_element(
            all(), {}, [&](const CudaBuild& build) { return build.gpusServed(survey); });
    }
    if (const CudaBuild* build = named(wanted))
        return *build;
    std::vector<std::string> versions(all().size());
    std::ranges::transform(all(), versions.begin(), &CudaBuild::version);
    throw InputError(msg("LATHE_CUDA is %1, but LibTorch is built for CUDA %2.", inQuotes(wanted),
                         joined(versions, ", ")));
}

} // namespace lathe
