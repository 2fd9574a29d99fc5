#pragma once

#include "data/corpus/tokenizer_training.h"
#include "data/datasets/translations/translations.h"
#include "merges/merge_base.h"
#include "options/job.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: merges`, which trains sentence embeddings with learned token merges.
struct MergesJob {
    static constexpr const char* typeName = "merges";

    RunOptions run;
    std::array<Json, 3> files; ///< of train, validation and test, as named files
    TranslationFile reading;   ///< how every file is read
    double validationFraction = 0.02;
    bool dropShared = true;

    std::string tokenizer; ///< "" to train one
    TokenizerRecipe base{
        .vocabularySize = 8000, .shrinkToFit = true, .addPrefix = true, .folds = true};
    MergeConfig model{.minCount = 3, .residual = true};
    double scale = 10;
    double initialBias = -1;
    double initialStandardDeviation = 0.1;

    TrainingOptions training{.epochs = 8, .batchSize = 512, .learningRate = 0.02, .warmup = 0.06};
    double softWarmupFraction = 0.15; ///< the fraction of the steps that merge softly
    double mergedDecay = 0.01;
    double mergedLearningRateFactor = 0.2; ///< merged tokens' learning rate multiplier
    std::int64_t telemetryWindow = 10;
    ComputeOptions compute;

    void describe(OptionSet& set);
    static JobType type();

    std::vector<TranslationFile> filesOf(std::size_t split) const;
    /// The file or folder of model.tokenizer, downloaded if need be.
    Path fetchTokenizer(const Progress& progress) const;
};

/// The translation pairs of a merges job, by split.
struct MergesData {
    std::vector<std::string> languages;
    std::array<Translations, 3> splits; ///< test may be empty
    /// For validation and test, the training pairs that were left out for sharing a sentence.
    std::array<std::int64_t, 3> leftOut{};

    /// Reads the files. Adds their hashes to the fingerprint, and notes and warnings to the report.
    MergesData(const MergesJob& job, PreparedJob& prepared, const Progress& progress);

private:
    void readFiles(const MergesJob& job, PreparedJob& prepared, const Progress& progress);
    void separateSplits(const MergesJob& job, const TrainedInputs& inherited, CheckReport& report);
    void markOverlap(std::size_t split, PreparedJob& prepared);
};

Example workshopTranslationsExample();

} // namespace lathe
