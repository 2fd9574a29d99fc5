#include "jobs/encoder_memory.h"

#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

constexpr double cudaContextBytes = 700e6; ///< with its kernels and cuBLAS's workspace
constexpr double ncclBufferBytes = 300e6;
constexpr double workerBytes = 150e6; ///< LibTorch's code and buffers, and Lathe's
constexpr double tokenizerBytesPerToken = 300;
constexpr double usualTokensInUse = 15'000; ///< on a CPU, only such rows have Adam's moments
constexpr double bytesPerKeptScore = 12;
constexpr double allocatorSlack = 1.05;

/// The sizes that decide an encoder's memory, as counts of values.
struct EncoderSizes {
    double hidden;
    double intermediate;
    double layers;
    double vocabulary;
    double parameters;
    bool freezesEmbeddings;
    bool averagesWeights;

    double table() const { return vocabulary * hidden; }
    double layerWeights() const { return hidden * (4 * hidden + 2 * intermediate); }

    /// The weights, their gradients and Adam's two moments, and any average, all in fp32.
    double stateBytes(const TrainingDevice& device) const
    {
        const double averaged = parameters - (freezesEmbeddings ? table() : 0);
        const double others = 16 * (parameters - table()) + (averagesWeights ? 4 * averaged : 0);
        if (freezesEmbeddings)
            return others + 4 * table();
        if (device.isGpu)
            return others + 16 * table();
        return others + 4 * table() + 8 * std::min(vocabulary, usualTokensInUse) * hidden;
    }

    /// What the forward pass keeps for the backward pass, and what that needs for one layer.
    double activationBytes(const TrainingDevice& device, double tokens, bool checkpointing) const
    {
        const double narrow = device.precision == "fp32" ? 4 : 2;
        const double masks = device.isGpu ? 2 * hidden : 0;
        const double perToken = narrow * (6 * hidden + 2 * intermediate) + 8 * hidden + masks;
        const double converted = narrow == 2 ? 2 * layerWeights() : 12 * hidden * hidden;
        const double perLayer = tokens * perToken + converted;
        const double working = tokens * (2 * narrow * intermediate + 24 * hidden);
        return working + (checkpointing ? perLayer + layers * tokens * 4 * hidden
                                        : (layers - 0.75) * perLayer); // the last has few queries
    }
};

} // namespace

MemoryEstimate encoderMemory(const ModelFolder& model, const SequenceLengths& lengths,
                             std::int64_t batchSize, bool freezesEmbeddings, bool averagesWeights)
{
    const EncoderConfig& config = model.config();
    const auto real = [](std::int64_t count) { return static_cast<double>(count); };
    const bool isGated = config.layers[0].kind == LayerConfig::Kind::PreNormGated;
    const bool hasRelative = config.relative.kind != RelativePositions::Kind::None;
    const double maskedHeads = hasRelative || isGated ? real(config.heads) : 0;
    const EncoderSizes sizes{real(config.hiddenSize),
                             real(config.intermediateSize) * (isGated ? 1.5 : 1),
                             real(std::ssize(config.layers)),
                             real(config.vocabulary),
                             real(model.parameterCount()),
                             freezesEmbeddings,
                             averagesWeights};
    const auto bytes = [=](const TrainingDevice& device, const PassOptions& passes) {
        const double rows =
            real(std::min(passes.microBatch, (batchSize + device.ranks - 1) / device.ranks));
        // Batches are packed without padding, so the longest of a run is a few deviations long.
        const double tokens = std::min(
            rows * lengths.longest, rows * lengths.mean + 3 * lengths.deviation * std::sqrt(rows));
        // On a GPU, attention with relative positions or a window is padded, and keeps its scores.
        const double scores = device.isGpu
                                  ? maskedHeads * rows * lengths.longest * lengths.longest *
                                        (passes.checkpointing ? 1 : sizes.layers)
                                  : 0;
        const double activations =
            allocatorSlack * (sizes.activationBytes(device, tokens, passes.checkpointing) +
                              bytesPerKeptScore * scores);
        if (!device.isGpu)
            return static_cast<std::uint64_t>(workerBytes +
                                              tokenizerBytesPerToken * sizes.vocabulary +
                                              sizes.stateBytes(device) + activations);
        // The table's gradient of one pass is dense, and is made after the activations are freed.
        const double tableGradient = freezesEmbeddings ? 0 : 4 * sizes.table();
        return static_cast<std::uint64_t>(
            cudaContextBytes + (device.ranks > 1 ? ncclBufferBytes : 0) + sizes.stateBytes(device) +
            std::max(activations, tableGradient));
    };
    return {bytes, batchSize, lengths.mean};
}

} // namespace lathe
