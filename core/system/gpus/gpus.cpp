#include "system/gpus/gpus.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "system/gpus/nvml.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace lathe {
namespace {

/// The GPU behind an NVML handle. `fallbackId` is for a driver that tells no UUID.
Gpu describeGpu(void* device, const std::string& fallbackId)
{
    std::array<char, 96> name{};
    std::array<char, 96> uuid{};
    std::array<unsigned long long, 3> memory{}; // total, free, used
    std::array<unsigned, 2> utilisation{};      // cores, memory
    int major = 0;
    int minor = 0;
    void* card = device; // a MIG instance has no compute capability of its own
    if (void* parent = nullptr;
        callNvml("nvmlDeviceGetDeviceHandleFromMigDeviceHandle", device, &parent))
        card = parent;
    callNvml("nvmlDeviceGetName", device, name.data(), unsigned{name.size()});
    callNvml("nvmlDeviceGetMemoryInfo", device, memory.data());
    callNvml("nvmlDeviceGetUtilizationRates", device, utilisation.data());
    callNvml("nvmlDeviceGetCudaComputeCapability", card, &major, &minor);
    const bool hasUuid = callNvml("nvmlDeviceGetUUID", device, uuid.data(), unsigned{uuid.size()});
    return {name[0] != 0 ? name.data() : "GPU",
            memory[0],
            memory[2],
            utilisation[0] / 100.0,
            10 * major + minor,
            hasUuid ? uuid.data() : fallbackId};
}

/// A physical GPU, and what CUDA can compute on: itself, or in MIG mode its instances.
struct Card {
    std::string id;
    std::vector<Gpu> devices;
};

Card describeCard(void* device, const std::string& index)
{
    const Gpu whole = describeGpu(device, index);
    unsigned mode = 0;
    unsigned pendingMode = 0;
    if (!callNvml("nvmlDeviceGetMigMode", device, &mode, &pendingMode) || mode == 0)
        return {whole.id, {whole}};
    Card card{whole.id};
    unsigned slots = 0;
    callNvml("nvmlDeviceGetMaxMigDeviceCount", device, &slots);
    for (unsigned slot = 0; slot < slots; ++slot) {
        if (void* instance = nullptr;
            callNvml("nvmlDeviceGetMigDeviceHandleByIndex", device, slot, &instance))
            card.devices.push_back(describeGpu(instance, index));
    }
    return card;
}

/// The device that one entry of CUDA_VISIBLE_DEVICES names: by its index, or by the start of its
/// UUID if that is unique.
std::optional<Gpu> deviceNamed(const std::string& entry, const std::vector<Card>& cards)
{
    if (const auto index = parseInteger(entry))
        return *index >= 0 && *index < std::ssize(cards) ? std::optional(cards[*index].devices[0])
                                                         : std::nullopt;
    if (entry.starts_with("MIG-GPU-")) // before driver 470: MIG-GPU-uuid/instance/instance
        return findGpu(entry);
    if (!entry.starts_with("GPU-") && !entry.starts_with("MIG-"))
        return std::nullopt;
    std::vector<Gpu> found;
    for (const Card& card : cards) {
        if (card.id.starts_with(entry))
            found.push_back(card.devices[0]);
        for (const Gpu& device : card.devices) {
            if (device.isMigInstance() && device.id.starts_with(entry))
                found.push_back(device);
        }
    }
    return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

/// CUDA ends the list at its first invalid entry, and shows nothing if a GPU is listed twice.
std::vector<Gpu> listedDevices(const std::string& list, const std::vector<Card>& cards)
{
    std::vector<Gpu> gpus;
    for (const std::string& entry : splitAt(list, ',')) {
        const std::optional<Gpu> gpu = deviceNamed(std::string(trimmed(entry)), cards);
        if (!gpu)
            break;
        if (std::ranges::count(gpus, gpu->id, &Gpu::id) > 0)
            return {};
        gpus.push_back(*gpu);
    }
    return gpus;
}

/// Whether the list is a way to say "no GPU", such as "", -1 or Slurm's NoDevFiles. One that starts
/// with an index or a UUID means to show some.
bool hidesAllGpus(std::string_view list)
{
    list = trimmed(list);
    return list.empty() || !(std::isdigit(static_cast<unsigned char>(list[0])) != 0 ||
                             list.starts_with("GPU-") || list.starts_with("MIG-"));
}

GpuSurvey surveyWithoutNvml(NvmlState state)
{
    const bool hasCard = listsNvidiaCard("/sys/bus/pci/devices");
    if (state == NvmlState::NoLibrary)
        return {.problem = msg("no NVIDIA driver is installed (libnvidia-ml.so.1 is missing)"),
                .isFault = hasCard};
    if (state == NvmlState::VersionMismatch)
        return {.problem = msg("the NVIDIA driver was updated while it ran; restart the machine"),
                .isFault = true};
    return {.problem = msg("the NVIDIA driver is not running; see what nvidia-smi says"),
            .isFault = hasCard || state == NvmlState::Failed};
}

/// `visible` is the value of CUDA_VISIBLE_DEVICES, or null.
GpuSurvey surveyVisible(const char* visible)
{
    if (const NvmlState state = startNvml(); state != NvmlState::Ready)
        return surveyWithoutNvml(state);
    std::array<char, 80> driver{};
    int cuda = 0;
    unsigned count = 0;
    callNvml("nvmlSystemGetDriverVersion", driver.data(), unsigned{driver.size()});
    callNvml("nvmlSystemGetCudaDriverVersion_v2", &cuda);
    callNvml("nvmlDeviceGetCount_v2", &count);
    GpuSurvey survey{.driver = driver.data(), .cudaMajor = cuda / 1000};
    std::vector<Card> cards;
    for (unsigned index = 0; index < count; ++index) {
        const std::optional<void*> device = nvmlDevice(std::to_string(index));
        const Card card = device ? describeCard(*device, std::to_string(index)) : Card();
        if (card.devices.empty() || card.devices[0].isMigInstance())
            survey.hasPlainIndices = false;
        if (card.devices.empty())
            continue;
        cards.push_back(card);
        survey.gpus.push_back(card.devices[0]);
    }
    if (visible != nullptr)
        survey.gpus = listedDevices(visible, cards);
    for (std::size_t i = 0; i < survey.gpus.size(); ++i)
        survey.gpus[i].number = static_cast<int>(i);
    if (!survey.gpus.empty())
        return survey;
    survey.isFault = count > 0;
    survey.problem = count > 0 && cards.empty()
                         ? msg("no GPU answers the NVIDIA driver; see what nvidia-smi says")
                         : msg("the NVIDIA driver shows no GPU; check CUDA_VISIBLE_DEVICES");
    return survey;
}

} // namespace

GpuSurvey surveyGpus()
{
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    GpuSurvey survey = surveyVisible(visible);
    survey.isFault = survey.isFault && (visible == nullptr || !hidesAllGpus(visible));
    return survey;
}

GpuSurvey surveyAllGpus()
{
    return surveyVisible(nullptr);
}

std::optional<Gpu> findGpu(const std::string& id)
{
    const std::optional<void*> device = nvmlDevice(id);
    return device ? std::optional(describeGpu(*device, id)) : std::nullopt;
}

bool listsNvidiaCard(const Path& pciDevices)
{
    const auto wordIn = [](const Path& file) {
        std::string word;
        std::ifstream(file) >> word;
        return word;
    };
    std::error_code missing;
    const std::filesystem::directory_iterator devices(pciDevices, missing);
    return std::any_of(begin(devices), end(devices), [&](const Path& device) {
        return wordIn(device / "vendor") == "0x10de" &&
               wordIn(device / "class").starts_with("0x03");
    });
}

} // namespace lathe
