#include "engine/runtime.h"

#include "base/strings.h"
#include "engine/cpu_allocator.h"
#include "engine/engine.h"
#include "engine/layers/attention.h"

#include <ATen/DeviceAccelerator.h>
#include <ATen/Parallel.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <torch/version.h>

#include <dlfcn.h>

namespace lathe {
namespace {

const std::map<std::string, at::ScalarType>& precisions()
{
    static const std::map<std::string, at::ScalarType> byName{
        {"fp32", at::kFloat}, {"bf16", at::kBFloat16}, {"fp16", at::kHalf}, {"int8", at::kChar}};
    return byName;
}

std::string firstLineOf(const std::exception& error)
{
    const std::string message = error.what();
    return message.substr(0, message.find('\n'));
}

/// Makes fp32 mean fp32. These variables, which NVIDIA's containers set, would let cuBLAS round the
/// inputs of a multiplication to 10 bits, and oneDNN to 7.
void forbidImplicitRounding()
{
    setenv("NVIDIA_TF32_OVERRIDE", "0", 1);
    for (const char* name : {"TORCH_ALLOW_TF32_CUBLAS_OVERRIDE", "ONEDNN_DEFAULT_FPMATH_MODE",
                             "DNNL_DEFAULT_FPMATH_MODE"})
        unsetenv(name);
    at::globalContext().setAllowTF32CuBLAS(false);
    at::globalContext().setAllowTF32CuDNN(false);
}

/// Starts CUDA on one of the visible GPUs, and returns LibTorch's name for it.
at::Device startGpu(const Gpu& own, const std::vector<Gpu>& visible)
{
    // With UUIDs, CUDA numbers the GPUs as the survey did. A process can use one MIG instance only.
    std::vector<std::string> ids;
    for (const Gpu& gpu : visible) {
        if (gpu.id == own.id || (!own.isMigInstance() && !gpu.isMigInstance()))
            ids.push_back(gpu.id);
    }
    const auto index = static_cast<at::DeviceIndex>(std::ranges::find(ids, own.id) - ids.begin());
    setenv("CUDA_VISIBLE_DEVICES", joined(ids, ",").c_str(), 1);
    setenv("CUDA_DEVICE_ORDER", "PCI_BUS_ID", 1);
    setenv("CUBLAS_WORKSPACE_CONFIG", ":4096:8", 0); // cuBLAS is deterministic only with this
    if (const Message problem = startCuda(index); !problem.empty())
        throw unusableGpu(msg("the %1 cannot be used: %2", own.name, problem),
                          msg("lathe doctor says more."));
    at::globalContext().setSDPUseCuDNN(false); // cuDNN plans its attention anew for each length
    return {at::kCUDA, index};
}

} // namespace

std::string precisionName(at::ScalarType type)
{
    return std::ranges::find_if(precisions(),
                                [&](const auto& entry) { return entry.second == type; })
        ->first;
}

Message loadCuda()
{
    // The CUDA library takes a second and hundreds of megabytes, so CPU runs never load it.
    Dl_info cpuLibrary{};
    dladdr(reinterpret_cast<void*>(&at::get_num_threads), &cpuLibrary);
    const Path library = Path(cpuLibrary.dli_fname).parent_path() / "libtorch_cuda.so";
    if (!std::filesystem::exists(library))
        return msg("this copy of LibTorch was built without CUDA");
    if (dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL) == nullptr)
        return verbatim(dlerror());
    try {
        return at::hasCUDA() ? Message()
                             : msg("LibTorch finds no GPU, or the NVIDIA driver is too old for it");
    } catch (const std::exception& error) {
        return verbatim(firstLineOf(error));
    }
}

Message startCuda(int device)
{
    if (Message problem = loadCuda(); !problem.empty())
        return problem;
    try {
        const at::Device gpu(at::kCUDA, static_cast<at::DeviceIndex>(device));
        c10::impl::getDeviceGuardImpl(at::kCUDA)->setDevice(gpu);
        at::ones({2}, gpu).sum().item<float>();
    } catch (const std::exception& error) {
        return verbatim(firstLineOf(error));
    }
    return {};
}

Runtime Runtime::start(const ComputeOptions& options, Model model, const RankPlace& place)
{
    reuseTensorMemory();
    forbidImplicitRounding();
    // oneDNN compiles kernels for each new batch length. It and its wrapper would each keep 1,024.
    setenv("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64", 0);
    setenv("LRU_CACHE_CAPACITY", "64", 0);

    Runtime runtime{.deviceName = processorName()};
    runtime.threads = options.threads > 0 ? static_cast<int>(options.threads)
                                          : std::max(1, usableCores() / place.localCount);
    runtime.evalBatch = 16;
    runtime.sharers = place.localCount;
    std::optional<Gpu>& gpu = runtime.gpu;
    if (const std::vector<Gpu> visible = options.visibleGpus().gpus; !visible.empty()) {
        const auto count = static_cast<int>(visible.size());
        gpu = visible[place.localRank % count];
        options.requirePrecisionOn(*gpu);
        runtime.device = startGpu(*gpu, visible);
        runtime.deviceName = gpu->name;
        runtime.sharers = (place.localCount - 1 - gpu->number) / count + 1;
        runtime.evalBatch = 256;
        runtime.deterministic = options.deterministic;
        at::globalContext().setDeterministicAlgorithms(options.deterministic, false);
    }
    if (gpu || model == Model::Encoder || options.precision != "auto")
        runtime.precision = precisions().at(options.precisionOn(gpu ? &*gpu : nullptr));
    // Without VNNI, LibTorch multiplies int8 in a plain loop.
    if (runtime.precision == at::kChar && (gpu || !processorHas("avx512_vnni")))
        throw Error(msg("int8 needs a CPU with AVX-512 VNNI. Set compute.precision to auto."));
    if (model == Model::Small)
        runtime.evalBatch = 512;
    if (options.evalBatch > 0)
        runtime.evalBatch = options.evalBatch;
    at::set_num_threads(runtime.threads);
    runtime.flashAttention = model == Model::Encoder && gpu && gpu->hasBf16() &&
                             runtime.precision != at::kFloat &&
                             flashAttentionWorks(runtime.device, runtime.precision);
    return runtime;
}

Runtime Runtime::join(RunContext& run, const ComputeOptions& options, Model model)
{
    Runtime runtime = start(options, model, run.place());
    if (run.place().count > 1) {
        const Message stage = run.progress().stage;
        run.enterStage(msg("Waiting for the other ranks"));
        const std::string precision = precisionName(runtime.precision);
        runtime.ranks = Ranks(run.place(), options, runtime.gpu,
                              runtime.device.is_cpu() ? msg("%1 on a CPU", precision)
                                                      : msg("%1 on a GPU", precision),
                              run.cancellable());
        run.enterStage(stage);
    }
    return runtime;
}

std::uint64_t Runtime::peakGpuBytes() const
{
    return gpu ? at::accelerator::getDeviceStats(device.index()).reserved_bytes.front().peak : 0;
}

void Runtime::reseed(std::uint64_t seed) const
{
    at::Generator generator = at::globalContext().defaultGenerator(device);
    const std::lock_guard lock(generator.mutex());
    generator.set_current_seed(seed);
}

Error scoreIsNotANumber()
{
    Error error(msg("The model gave a score that is not a number. Its weights are damaged or "
                    "training diverged; in fp16, try compute.precision bf16 or fp32."));
    return error;
}

std::string libTorchVersion()
{
    return TORCH_VERSION;
}

} // namespace lathe
