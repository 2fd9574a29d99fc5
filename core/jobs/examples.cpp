#include "jobs/examples.h"

#include "base/error.h"
#include "base/strings.h"
#include "data/examples/business_records.h"
#include "data/examples/telemetry.h"
#include "data/examples/workshop_notes.h"
#include "data/examples/workshop_translations.h"

namespace lathe {
namespace {

using ExampleFiles = std::vector<std::pair<std::string, std::string>>;

void writeExampleFiles(const Path& folder, const ExampleFiles& files)
{
    for (const auto& [name, content] : files) {
        if (std::filesystem::exists(folder / name) && readFile(folder / name) != content)
            throw InputError(msg("%1 is there already, with other content. Choose another folder.",
                                 folder / name));
    }
    createFolders(folder);
    for (const auto& [name, content] : files)
        replaceFile(folder / name, content);
}

void writeBusinessRecords(const Path& folder)
{
    constexpr const char* job = R"(# The data is generated: none of these businesses exists.
job: cross-encoder
name: business-records
data:
  train: train.csv
  validation: validation.csv
  test: test.csv
  left: [name_a, address_a, country_a]
  right: [name_b, address_b, country_b]
  label: label
model:
  source: cross-encoder/ms-marco-MiniLM-L6-v2
training:
  epochs: 1
  batch_size: 16
  validate_every: 25
)";
    writeExampleFiles(folder, {{"train.csv", generateBusinessPairs(4000, 1)},
                               {"validation.csv", generateBusinessPairs(240, 2)},
                               {"test.csv", generateBusinessPairs(500, 3)},
                               {"job.yaml", job}});
}

void writeTelemetry(const Path& folder)
{
    constexpr const char* job = R"(# The data is generated: none of these hosts exists.
job: classifier
name: telemetry
data:
  train: telemetry.csv
  label: state
  group: host
  time: second
  window: 10
  validation_fraction: 0.15
  test_fraction: 0.2
model:
  architecture: cnn
training:
  epochs: 15
)";
    writeExampleFiles(folder,
                      {{"telemetry.csv", generateTelemetry(40, 800, 1)}, {"job.yaml", job}});
}

void writeWorkshopNotes(const Path& folder)
{
    constexpr const char* job =
        R"(# The text is generated. From here to token data takes three runs:
#   lathe run job.yaml
#   lathe next notes
#   lathe next notes-tokenizer
job: corpus
name: notes
data:
  sources:
    english: english.txt
    japanese: japanese.jsonl
)";
    writeExampleFiles(folder, {{"english.txt", generateEnglishNotes(12000, 1)},
                               {"japanese.jsonl", generateJapaneseNotes(8000, 2)},
                               {"job.yaml", job}});
}

void writeWorkshopTranslations(const Path& folder)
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
    writeExampleFiles(folder, {{"train.tsv", generateWorkshopTranslations(12000, 1)},
                               {"test.tsv", generateWorkshopTranslations(500, 2)},
                               {"job.yaml", job}});
}

} // namespace

const std::vector<Example>& examples()
{
    static const std::vector<Example> all{
        {"business-records", msg("Match business records"),
         msg("Generated companies with typos and look-alikes. About two minutes, after a 91 MB "
             "download."),
         writeBusinessRecords},
        {"telemetry", msg("Classify telemetry"),
         msg("Generated readings of hosts, cut into windows. A few seconds, with no download."),
         writeTelemetry},
        {"text", msg("Turn text into tokens"),
         msg("Generated English and Japanese, to a corpus, a tokenizer and token data. Three runs "
             "of a few seconds, with no download."),
         writeWorkshopNotes},
        {"translations", msg("Watch merges appear"),
         msg("Generated sentences in English, Japanese and German. About ten seconds, with no "
             "download."),
         writeWorkshopTranslations}};
    return all;
}

Path writeExample(const std::string& name, const Path& folder)
{
    std::vector<std::string> names;
    for (const Example& example : examples()) {
        if (example.name == name) {
            example.write(folder);
            return folder / "job.yaml";
        }
        names.push_back(example.name);
    }
    throw InputError(
        msg("There is no example %1. The examples are %2.", inQuotes(name), joined(names, ", ")));
}

} // namespace lathe
