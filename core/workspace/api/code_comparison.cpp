#include "workspace/api/code_comparison.h"

#include "base/strings.h"
#include "options/command_words.h"
#include "workspace/api/run_questions.h"
#include "workspace/api/workspace.h"

#include <dtl/dtl.hpp>

#include <set>
#include <sstream>

namespace lathe {
namespace {

constexpr std::size_t mostComparedFiles = 200;
/// The time of a diff grows with the square of the lines that differ.
constexpr std::size_t mostComparedLines = 20'000;

std::string textAt(const Json& object, const char* key)
{
    return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

std::vector<std::string> codeLinesOf(const ReadCode::Answer& texts, const std::string& name)
{
    const auto found = texts.find(name);
    std::vector<std::string> lines = splitAt(found == texts.end() ? "" : found->second, '\n');
    if (lines.back().empty())
        lines.pop_back();
    return lines;
}

std::string unifiedDiff(const std::string& name, const std::array<ReadCode::Answer, 2>& texts)
{
    const std::array lines{codeLinesOf(texts[0], name), codeLinesOf(texts[1], name)};
    std::ostringstream out;
    out << "--- " << (texts[0].contains(name) ? "a/" + name : "/dev/null") << "\n+++ "
        << (texts[1].contains(name) ? "b/" + name : "/dev/null") << '\n';
    if (std::max(lines[0].size(), lines[1].size()) > mostComparedLines)
        return out.str() + "@@ too long to compare @@\n";
    dtl::Diff<std::string> diff(lines[0], lines[1]);
    diff.compose();
    diff.composeUnifiedHunks();
    diff.printUnifiedFormat(out);
    return out.str();
}

/// The keys whose values differ between two maps, or that only one has.
std::set<std::string> differingKeys(const std::array<std::map<std::string, std::string>, 2>& maps)
{
    std::vector<std::pair<std::string, std::string>> differing;
    std::set_symmetric_difference(maps[0].begin(), maps[0].end(), maps[1].begin(), maps[1].end(),
                                  std::back_inserter(differing));
    std::set<std::string> keys;
    for (const auto& [key, value] : differing)
        keys.insert(key);
    return keys;
}

void addCodeDiff(const std::array<const PlacedRun*, 2>& runs, CodeComparison& comparison,
                 const Progress& progress)
{
    std::array<std::map<std::string, std::string>, 2> hashes;
    for (const std::size_t i : {0, 1}) {
        auto listed = runs[i]->workspace->inspect(ListCode{runs[i]->run.folder}, progress);
        if (!listed) {
            comparison.remark = msg("%1 has no record of its code. Only a script's run has one.",
                                    inQuotes(runs[i]->run.labels.name));
            return;
        }
        hashes[i] = std::move(*listed);
    }
    const std::set<std::string> differing = differingKeys(hashes);
    std::vector<std::string> names(differing.begin(), differing.end());
    if (names.size() > mostComparedFiles) {
        comparison.remark = msg("%1 files differ, of which the first %2 are shown.", names.size(),
                                mostComparedFiles);
        names.resize(mostComparedFiles);
    }
    std::array<ReadCode::Answer, 2> texts;
    for (const std::size_t i : {0, 1})
        texts[i] = runs[i]->workspace->inspect(ReadCode{runs[i]->run.folder, names}, progress);
    std::string& diff = comparison.diff.emplace();
    for (const std::string& name : names) {
        progress.throwIfStopped();
        diff += unifiedDiff(name, texts);
    }
}

} // namespace

std::vector<std::pair<std::string, std::string>> provenanceLines(const Json& provenance)
{
    std::vector<std::pair<std::string, std::string>> lines;
    const auto field = [&](const char* key) {
        return provenance.contains(key) ? provenance[key] : Json();
    };
    if (const Json git = field("git"); git.is_object())
        lines.emplace_back("commit", textAt(git, "commit") +
                                         (git.value("dirty", Json()) == true ? "-dirty" : ""));
    if (const Json python = field("python"); python.is_object())
        lines.emplace_back("python", textAt(python, "version") + ", " + textAt(python, "path"));
    if (const Json words = field("command");
        words.is_array() && std::ranges::all_of(words, &Json::is_string))
        lines.emplace_back("command", commandLine(words));
    std::vector<std::string> devices;
    for (const Json& device : field("devices"))
        devices.push_back(textAt(device, "name"));
    if (!devices.empty())
        lines.emplace_back("devices", joined(devices, ", "));
    return lines;
}

Json CodeComparison::toJson() const
{
    Json changed = Json::object();
    for (const Change& change : changes)
        changed[change.name] = change.values;
    return {{"changes", changed}, {"diff", valueOrNull(diff)}};
}

CodeComparison compareCode(const PlacedRun& first, const PlacedRun& second,
                           const Progress& progress)
{
    const std::array runs{&first, &second};
    std::array<std::map<std::string, std::string>, 2> facts;
    std::array<std::map<std::string, std::string>, 2> packages;
    for (const std::size_t i : {0, 1}) {
        const RunSummary& run = runs[i]->run;
        const Json provenance = runs[i]->workspace->inspect(ReadProvenance{run.folder}, progress);
        for (const auto& [name, text] : provenanceLines(provenance))
            facts[i][name] = replaced(text, run.folder.native(), "{run_dir}");
        const Json versions = provenance.contains("packages") ? provenance["packages"] : Json();
        for (const auto& [name, version] : versions.items())
            packages[i][name] = version.is_string() ? version.get<std::string>() : "";
    }
    CodeComparison comparison;
    for (auto* both : {&facts, &packages}) {
        for (const std::string& name : differingKeys(*both))
            comparison.changes.push_back({name, {(*both)[0][name], (*both)[1][name]}});
    }
    try {
        addCodeDiff(runs, comparison, progress);
    } catch (const InputError& error) {
        comparison.remark = error.message();
    }
    return comparison;
}

} // namespace lathe
