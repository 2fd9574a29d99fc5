#pragma once

#include "models/architectures/model_folder.h"
#include "models/sidecar/model_sidecar.h"
#include "options/job.h"
#include "text/tokenizer.h"

#include <future>

namespace lathe {

/// A pretrained model, given as a local folder or a Hugging Face Hub name.
struct ModelSource {
    std::string source;
    std::string revision; ///< of a hub model; "" is main
    std::shared_future<std::shared_ptr<const Tokenizer>> loadingTokenizer;
    DataRules rules = DataRules::Current; ///< the run's; they decide how the tokenizer is read
    bool runsAsItIs = false;              ///< it is not fine-tuned first

    bool isFolder() const { return source.starts_with('/'); }

    /// The model's folder, downloaded if need be, with `revision` fixed to its commit.
    Path fetch(const Progress& progress);

    /// Starts loading a local model's tokenizer on another thread, for prepare() to collect. A
    /// large tokenizer takes about as long to load as the weights take to hash.
    void startLoadingTokenizer();

    /// Checks that the model and its tokenizer fit together, and stores the tokenizer in
    /// `prepared`. A launch also adds both to the fingerprint. Preparation::Check downloads
    /// nothing, so for a model that is not cached it adds a warning and returns nothing.
    std::optional<ModelFolder> prepare(Preparation preparation, PreparedJob& prepared,
                                       const Progress& progress);

    void describeRevision(OptionSet& set);
};

/// The model_input_names of tokenizer_config.json with which Transformers feeds a model what Lathe
/// feeds it.
std::vector<std::string> modelInputNames(const Tokenizer& tokenizer, const EncoderConfig& config);

/// Throws InputError unless the model can score pairs as it is. `source` is how the job names it.
void requireTrainedHead(const ModelFolder& model, const std::string& source);

/// Throws InputError unless the model can read pairs of that many tokens.
void requireLengthFits(const ModelFolder& model, std::int64_t maxLength);

/// The tokens that a model reads when it scores: `wanted`, or for 0 its length in training, or at
/// most 512 if it has no sidecar. Throws as requireLengthFits() does.
std::int64_t scoringLength(const ModelFolder& model, const std::optional<ModelSidecar>& sidecar,
                           std::int64_t wanted = 0);

} // namespace lathe
