#include "jobs/merges/merges_job.h"

#include "data/examples/workshop_translations.h"

namespace lathe {

Example workshopTranslationsExample()
{
    constexpr const char* job = R"(# The sentences are generated, from model-translated phrases.
job: merges
name: translations
data:
  train: train.tsv
  test: test.tsv
  languages: [en, ja, de]
model:
  type: bpe
  vocab_size: 1200
  dim: 64
training:
  epochs: 6
  batch_size: 256
  validate_every: 20
)";
    return {"translations", msg("Watch merges appear"),
            msg("Generated sentences in English, Japanese and German. About ten seconds, with no "
                "download."),
            job, []() -> Example::Files {
                return {{"train.tsv", generateWorkshopTranslations(12000, 1)},
                        {"test.tsv", generateWorkshopTranslations(500, 2)}};
            }};
}

} // namespace lathe
