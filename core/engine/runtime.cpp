#include "engine/runtime.h"

#include "engine/engine.h"
#include "engine/layers/attention.h"

#include <ATen/Parallel.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <torch/version.h>

#include <dlfcn.h>
#include <malloc.h>

namespace lathe {
namespace {

const std::map<std::string, at::ScalarType>& precisions()
{
    static const std::map<std::string, at::ScalarType> byName{
        {"fp32", at::kFloat}, {"bf16", at::kBFloat16}, {"fp16", at::kHalf}, {"int8", at::kChar}};
    return byName;
}

/// Stops malloc from returning memory to the system. Each step frees and allocates the same large
/// blocks, and returning them would cost a page fault for every page of every tensor.
void keepFreedMemory()
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
}

std::string firstLineOf(const std::exception& error)
{
    const std::string message = error.what();
    return message.substr(0, message.find('\n'));
}

} // namespace

std::string precisionName(at::ScalarType type)
{
    return std::ranges::find_if(precisions(),
                                [&](const auto& entry) { return entry.second == type; })
        ->first;
}

Message startCuda(int device)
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
        if (!at::hasCUDA())
            return msg("LibTorch finds no GPU, or the NVIDIA driver is too old for it");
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
    keepFreedMemory();
    // oneDNN compiles kernels for each new batch length. It and its wrapper would each keep 1,024.
    setenv("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64", 0);
    setenv("LRU_CACHE_CAPACITY", "64", 0);

    Runtime runtime{.deviceName = processorName()};
    runtime.threads = options.threads > 0 ? static_cast<int>(options.threads)
                                          : std::max(1, usableCores() / place.localCount);
    runtime.precision = model == Model::Encoder && processorHasBf16() ? at::kBFloat16 : at::kFloat;
    runtime.evalBatch = 16;
    std::optional<Gpu> gpu = options.chosenGpu(place.localRank);
    if (gpu) {
        // CUDA must number the devices as NVML does. cuBLAS is deterministic only with this
        // workspace.
        setenv("CUDA_DEVICE_ORDER", "PCI_BUS_ID", 0);
        setenv("CUBLAS_WORKSPACE_CONFIG", ":4096:8", 0);
        if (const Message problem = startCuda(gpu->number); !problem.empty()) {
            runtime.gpuProblem = msg("the %1 cannot be used: %2", gpu->name, problem);
            if (options.device == "cuda")
                throw Error(
                    msg("compute.device is cuda, but %1. See lathe doctor.", runtime.gpuProblem));
            gpu.reset();
        }
    }
    if (gpu) {
        runtime.device = at::Device(at::kCUDA, static_cast<at::DeviceIndex>(gpu->number));
        runtime.gpuId = gpu->id;
        runtime.deviceName = gpu->name;
        runtime.precision = gpu->computeMajor >= 8 ? at::kBFloat16 : at::kHalf;
        runtime.evalBatch = 256;
        runtime.deterministic = options.deterministic;
        at::globalContext().setDeterministicAlgorithms(options.deterministic, false);
        // By default cuDNN rounds fp32 to 10 bits, and plans its attention anew for each length.
        at::globalContext().setAllowTF32CuDNN(false);
        at::globalContext().setSDPUseCuDNN(false);
    }
    if (options.precision != "auto")
        runtime.precision = precisions().at(options.precision);
    // Without VNNI, LibTorch multiplies int8 in a plain loop.
    if (runtime.precision == at::kChar && (gpu || !processorHas("avx512_vnni")))
        throw Error(msg("int8 needs a CPU with AVX-512 VNNI. Set compute.precision to auto."));
    if (model == Model::Small)
        runtime.evalBatch = 512;
    if (options.evalBatch > 0)
        runtime.evalBatch = options.evalBatch;
    at::set_num_threads(runtime.threads);
    runtime.flashAttention = model == Model::Encoder && gpu && gpu->computeMajor >= 8 &&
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
        runtime.ranks = Ranks(run.place(), runtime.gpuId,
                              runtime.device.is_cpu() ? msg("%1 on a CPU", precision)
                                                      : msg("%1 on a GPU", precision),
                              run.cancellable());
        run.enterStage(stage);
    }
    return runtime;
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
