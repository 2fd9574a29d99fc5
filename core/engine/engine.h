#pragma once

#include "data/datasets/pairs/token_pairs.h"
#include "runs/run_context.h"

#include <memory>

// The engine's interface to lathe-worker. It is the one engine header that does not include
// LibTorch.
namespace lathe {

/// Runs a prepared job until it is Finished or Stopped. Throws Error with the cause otherwise.
RunState executeRun(RunContext& run);

/// What a model says about one pair.
struct PairAnswer {
    double logit = 0;
    double score = 0;
    std::vector<std::int32_t> ids; ///< the pair's token ids, after truncation
    bool truncated = false;
};

/// A model that stays loaded to score single pairs, in fp32 on the CPU.
class PairScorer {
public:
    explicit PairScorer(const Path& folder);
    ~PairScorer();

    /// Without `truncation`, a long pair is truncated as in the model's training.
    PairAnswer score(const std::string& left, const std::string& right,
                     const std::optional<Truncation>& truncation) const;

private:
    struct Loaded;
    std::unique_ptr<Loaded> m_loaded;
};

/// What a classifier says about one example.
struct ClassAnswer {
    std::vector<std::string> classes;
    std::vector<double> logProbabilities;
    std::vector<Message> warnings;
};

/// Classifies one example, in fp32 on the CPU. `cells` has one text for each input column.
ClassAnswer classifyOne(const Path& folder, const std::vector<std::string>& cells);

/// Runs the probes of a model folder's sidecar, in fp32 on the CPU. It can be passed as a Prober.
Probes answerProbes(const Path& folder);

std::string libTorchVersion();
/// Loads LibTorch's CUDA library and tests that GPU. Returns why CUDA is unusable; empty if it
/// works.
Message startCuda(int device = 0);
/// Loads lathe-nccl.so, which needs no GPU. Returns the dynamic loader's error, or "".
std::string loadNccl();

} // namespace lathe
