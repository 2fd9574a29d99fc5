#include "workspace/api/run_values.h"

#include "runs/checkpoints.h"

namespace lathe {

Path checkpointAt(const RunFolder& run, const std::vector<std::int64_t>& steps, std::int64_t step)
{
    std::vector<Message> others;
    for (const std::int64_t each : steps) {
        if (each == step)
            return Checkpoints(run).folderOf(step);
        others.push_back(verbatim(std::to_string(each)));
    }
    throw InputError(
        sentences({msg("The run %1 has no checkpoint at step %2.", run.id(), step),
                   others.empty() ? Message() : msg("It has %1.", commaList(others))}));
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
