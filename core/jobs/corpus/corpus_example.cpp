#include "jobs/corpus/corpus_job.h"

#include "data/examples/workshop_notes.h"

namespace lathe {

Example workshopNotesExample()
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
    return {
        "text", msg("Turn text into tokens"),
        msg("Generated English and Japanese, to a corpus, a tokenizer and token data. Three runs "
            "of a few seconds, with no download."),
        job, []() -> Example::Files {
            return {{"english.txt", generateEnglishNotes(12000, 1)},
                    {"japanese.jsonl", generateJapaneseNotes(8000, 2)}};
        }};
}

} // namespace lathe
