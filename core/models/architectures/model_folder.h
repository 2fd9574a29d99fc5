#pragma once

#include "models/architectures/encoder_config.h"

#include <array>
#include <map>

namespace lathe {

/// The files of a model folder that describe its tokenizer.
inline constexpr std::array tokenizerFileNames{"tokenizer.json",
                                               "tokenizer_config.json",
                                               "special_tokens_map.json",
                                               "added_tokens.json",
                                               "vocab.txt",
                                               "vocab.json",
                                               "merges.txt",
                                               "sentencepiece.bpe.model",
                                               "spm.model"};

inline constexpr const char* weightsFileName = "model.safetensors";
inline constexpr const char* shardIndexFileName = "model.safetensors.index.json";

/// The names of the files that hold a folder's weights: one, its shards, or none.
std::vector<std::string> weightFileNames(const Path& folder);

/// A Hugging Face model folder whose weights fit its configuration.
class ModelFolder {
public:
    /// Reads headers only. Throws InputError for a model that Lathe cannot run. The head has one
    /// logit, until useClasses() is called.
    explicit ModelFolder(const Path& path);

    /// Gives the head a logit for each class. A stored output layer is kept only if it is for
    /// these very classes.
    void useClasses(const std::vector<std::string>& classes);

    const Path& path() const { return m_path; }
    const EncoderConfig& config() const { return m_config; }
    const std::vector<SafetensorsFile>& weightFiles() const { return m_files; }

    /// Where a weight is stored, whatever older name it has there.
    struct Stored {
        std::size_t file = 0; ///< an index into weightFiles()
        TensorInfo tensor;
    };
    /// Null for a weight of the head that is missing, or is made for other outputs.
    const Stored* find(const std::string& name) const;

    /// The names of the head's weights that are missing or made for other outputs.
    std::vector<std::string> missingHeadWeights() const;
    /// The weights of the body, then those of the head, whether or not the folder has the head.
    std::vector<WeightSlot> weightSlots() const;
    std::int64_t parameterCount() const;

private:
    void requireUsable(const WeightSlot& slot) const;
    void useOutputs(std::int64_t count, bool mayKeep);

    Path m_path;
    EncoderConfig m_config;
    std::vector<SafetensorsFile> m_files;
    std::map<std::string, Stored> m_weights;
    std::int64_t m_outputs = 1;
    bool m_keepsOutput = false;
};

} // namespace lathe
