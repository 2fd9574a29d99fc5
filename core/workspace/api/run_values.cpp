#include "workspace/api/run_values.h"

#include "base/strings.h"

namespace lathe {

Path checkpointAt(const std::vector<CheckpointEntry>& entries, const std::string& run,
                  std::int64_t step)
{
    std::vector<std::string> steps;
    for (const CheckpointEntry& entry : entries) {
        if (entry.isOutput)
            continue;
        if (entry.step == step)
            return entry.folder;
        steps.insert(steps.begin(), std::to_string(entry.step));
    }
    throw InputError(
        sentences({msg("The run %1 has no checkpoint at step %2.", run, step),
                   steps.empty() ? Message() : msg("It has %1.", joined(steps, ", "))}));
}

std::optional<TokenizerSource> tokenizerOf(const RunSummary& run)
{
    using Tokens = JobType::Tokens;
    const std::string title = run.labels.name + " (" + run.id + ")";
    const Tokens tokens = run.type() != nullptr ? run.type()->tokens : Tokens::None;
    if (tokens == Tokens::Learned && run.progress.step > 0)
        return TokenizerSource{title, run.folder};
    if (tokens == Tokens::InOutput && run.state == RunState::Finished)
        return TokenizerSource{title, RunFolder(run.folder).output()};
    return std::nullopt;
}

void encode(WireWriter& out, const std::shared_ptr<const RunFacts>& facts)
{
    encode(out, facts->text());
}

void decode(WireReader& in, std::shared_ptr<const RunFacts>& facts)
{
    std::string text;
    decode(in, text);
    facts = std::make_shared<const RunFacts>(std::move(text));
}

} // namespace lathe
