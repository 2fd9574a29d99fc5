#pragma once

#include "base/wire/wire.h"
#include "models/weights/tensor_statistics.h"
#include "nla/nla_resolution.h"
#include "workspace/api/run_values.h"

namespace lathe {

// Questions for Workspace::inspect() about an artifact: a checkpoint, a model folder, a safetensors
// file or a sidecar. Its location is a path or, for an NLA sidecar, an address.

/// One step on the way back to the base model.
struct LineageEntry {
    enum class Kind { Weights, Base, Data };

    Kind kind = Kind::Weights;
    std::string name; ///< a run's id, a path or a hub name
    std::optional<std::int64_t> step;
};

/// What can be said of an artifact without reading its tensors.
struct Artifact {
    std::string location;
    std::string kind; ///< "sidecar", "tensors", "checkpoint" or "model"
    Path weights;     ///< the file or folder with its tensors, or ""
    std::vector<TensorInfo> tensors;
    std::optional<SidecarText> sidecar;
    Json sidecarValues;
    bool isNla = false;
    bool canExport = false;
    std::vector<LineageEntry> lineage; ///< the nearest first
    Message tensorProblem;             ///< why the tensors cannot be listed
    Message sidecarProblem;

    /// The sidecar's values without the hashes, which mean nothing to a reader.
    Json readableValues() const;
};

std::vector<ValueDifference> sidecarDifferences(const Artifact& first, const Artifact& second);

/// Refused when there is no artifact at the location.
struct OpenArtifact {
    static constexpr const char* name = "artifact";
    using Answer = Artifact;

    std::string location;
};

/// Reads every byte. Refused for a path with nothing to verify.
struct Verify {
    static constexpr const char* name = "verify";
    using Answer = Checks;

    std::string location; ///< an artifact, a run's folder, a corpus, a tokenizer or token data
    Path corpus;          ///< where the corpus of token data is now
    NlaRequest nla;       ///< its tokenizer is also where that of token data is now
};

/// Reads every byte of a checkpoint, and says what is wrong with it: an empty message if it is
/// whole, and none if it has been pruned meanwhile.
struct FindDamage {
    static constexpr const char* name = "damage";
    using Answer = std::optional<Message>;

    CheckpointEntry checkpoint;
};

/// The answer is in the order of Artifact::tensors.
struct MeasureTensors {
    static constexpr const char* name = "tensor-statistics";
    using Answer = std::vector<TensorStatistics>;

    Path weights; ///< Artifact::weights
};

struct CountHistogram {
    static constexpr const char* name = "histogram";
    using Answer = Histogram;

    Path weights; ///< Artifact::weights
    std::string tensor;
};

struct CompareTensors {
    static constexpr const char* name = "tensor-changes";
    using Answer = std::vector<TensorChange>;

    Path first; ///< Artifact::weights
    Path second;
};

/// Finds the NLA sidecar that wins, and checks its values.
struct ResolveSidecar {
    static constexpr const char* name = "nla-sidecar";
    using Answer = NlaResolution;

    NlaRequest request;
};

void encode(WireWriter& out, const Checks& checks);
void decode(WireReader& in, Checks& checks);

} // namespace lathe
