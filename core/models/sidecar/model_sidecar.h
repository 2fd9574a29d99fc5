#pragma once

#include "models/sidecar/model_kind.h"
#include "models/sidecar/probes.h"
#include "models/sidecar/vocabulary_digest.h"

namespace lathe {

inline constexpr const char* sidecarFileName = "lathe_meta.yaml";

/// A model whose weights another started from.
struct Ancestor {
    std::string run;
    std::int64_t step = 0;
    std::string weights; ///< the SHA-256 of its model.safetensors
};

Json toJson(const Ancestor& ancestor);

/// A model's lathe_meta.yaml: how to build its input, how to read its output, where it came from,
/// and the hashes and probes that show whether it has changed.
struct ModelSidecar {
    std::string job;
    std::string run; ///< the id of the run that trained it
    std::int64_t step = 0;
    std::string baseModel;
    std::vector<Ancestor> parents;      ///< the nearest first
    std::vector<std::string> fields;    ///< of a record or a text, or a classifier's input columns
    std::int64_t maxLength = 0;         ///< of a fine-tuned encoder
    double threshold = 0.5;             ///< of a cross-encoder
    std::vector<std::string> classes;   ///< of a classifier or a text classifier
    std::string scaling;                ///< of a classifier, whose config.json has the statistics
    std::vector<std::string> languages; ///< of learned merges
    Json validation = Json::object();   ///< the latest validation metrics up to `step`
    Json fingerprint = Json::object();
    Probes probes;
    std::optional<VocabularyDigest> vocabulary;
    /// The sidecar's format version. A version 1 model keeps reading its input as it did in
    /// training.
    int version = 2;

    // read() fills in the next four fields. write() ignores them, and computes what it stores anew.
    std::map<std::string, std::string> files;   ///< each file's SHA-256, by name
    std::map<std::string, std::string> tensors; ///< the start of the SHA-256 of each weight
    std::string recordTemplate;                 ///< as it stands in the file
    std::vector<std::string> editedKeys;        ///< keys whose values were edited after write()

    /// What `job` trains. Nothing for the sidecar of a tokenizer.
    std::optional<KindOfModel> kind() const { return kindTrainedBy(job); }
    /// Whether a cross-encoder was trained with model.join_codes.
    bool joinsCodes() const { return fingerprint.value("model.join_codes", Json()) == true; }
    /// Such as "name: {name} | city: {city}".
    std::string templateOfFields() const;
    /// This model, followed by its ancestors, the nearest first.
    std::vector<Ancestor> lineage() const;

    /// Writes the sidecar with a hash of every file now in `folder`, so call it after saving them.
    void write(const Path& folder) const;
    /// Nothing when the folder has no sidecar; InputError when it has a damaged one.
    static std::optional<ModelSidecar> read(const Path& folder);

    /// The names of the model's files, the sidecar's included.
    std::vector<std::string> fileNames() const;
};

inline constexpr std::size_t shortHashLength = 16;

} // namespace lathe
