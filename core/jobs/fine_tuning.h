#pragma once

#include "jobs/encoder_memory.h"
#include "jobs/model_source.h"
#include "jobs/weight_averaging.h"
#include "options/shared_options.h"

// What the jobs that fine-tune a pretrained encoder share.
namespace lathe {

/// The model of such a job.
struct EncoderOptions : ModelSource {
    std::optional<std::int64_t> maxLength; ///< by default it follows the data
    std::optional<double> dropout;         ///< by default the model's own
    bool freezeEmbeddings = false;
    WeightAveraging averaging;

    void describe(OptionSet& set, const Message& sourceHelp, std::vector<std::string> suggestions,
                  const Message& lengthHelp);
    /// The model whose weights and tokenizer training starts from. For a fork that is
    /// training.start_from, so its base model is not needed.
    ModelSource startingModel(const TrainingOptions& training, DataRules runRules) const;
};

/// Resolves the model that training starts from. `defaultModel` is called if nothing names one.
/// Empty if a check would have to download it.
std::optional<ModelFolder> prepareEncoder(const Job& job, EncoderOptions& options,
                                          const TrainingOptions& training,
                                          const std::function<std::string()>& defaultModel,
                                          Preparation preparation, PreparedJob& prepared,
                                          const Progress& progress);

/// Fills in the default dropout, learning rate and weight averaging, and estimates memory and disk
/// space. The report must have its steps.
void fitTrainingToEncoder(const Job& given, const ModelFolder& model,
                          const SequenceLengths& lengths, EncoderOptions& options,
                          TrainingOptions& training, PreparedJob& prepared);

/// A JobType::takePath: a dropped encoder becomes the model to fine-tune, but only in the job that
/// is being edited.
std::optional<Job> takeBaseModel(const std::optional<Job>& edited, const Path& path);

} // namespace lathe
