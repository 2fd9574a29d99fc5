#include "model_descriptions.h"

#include "base/numbers.h"
#include "runs/checkpoints.h"
#include "terminal.h"

#include <iostream>

namespace lathe::cli {
namespace {

Artifact wholeArtifact(Workspace& workspace, const std::string& location)
{
    Artifact artifact = workspace.inspect(OpenArtifact{location});
    for (const Message& problem : {artifact.tensorProblem, artifact.sidecarProblem}) {
        if (!problem.empty())
            throw InputError(problem);
    }
    return artifact;
}

/// Prints a list of objects with the same keys as a table.
void printObjects(const Json& objects)
{
    Rows rows{{}, {}};
    for (const Json& object : objects) {
        rows.emplace_back();
        for (const auto& [key, value] : object.items()) {
            if (rows.size() == 3)
                rows[1].push_back(key);
            rows.back().push_back(value.is_string()         ? value.get<std::string>()
                                  : value.is_number_float() ? formatSignificant(value, 4)
                                                            : briefValue(value));
        }
    }
    if (!objects.empty())
        printTable(rows);
}

Json tensorList(Workspace& workspace, const Artifact& artifact, bool withStatistics)
{
    const auto statistics =
        withStatistics && !artifact.weights.empty()
            ? workspace.inspect(MeasureTensors{artifact.weights}, ProgressLine().asProgress())
            : std::vector<TensorStatistics>();
    Json list = Json::array();
    for (const TensorInfo& tensor : artifact.tensors) {
        Json entry{{"name", tensor.name},
                   {"type", tensor.type},
                   {"shape", tensor.shape},
                   {"bytes", tensor.bytes}};
        if (list.size() < statistics.size()) {
            const TensorStatistics& own = statistics[list.size()];
            entry.update({{"least", own.least},
                          {"most", own.most},
                          {"mean", numberOrWord(own.mean)},
                          {"deviation", numberOrWord(own.deviation)},
                          {"zeros", own.zeros},
                          {"nans", own.nans},
                          {"infinities", own.infinities}});
        }
        list.push_back(entry);
    }
    return list;
}

void describeDifferences(Workspace& workspace, const Artifact& first, const Artifact& second,
                         bool json)
{
    Json answer{{"tensors", Json::array()}, {"sidecar", Json::array()}};
    if (!first.weights.empty() && !second.weights.empty()) {
        for (const TensorChange& change : workspace.inspect(
                 CompareTensors{first.weights, second.weights}, ProgressLine().asProgress()))
            answer["tensors"].push_back({{"name", change.name},
                                         {"change", kindName(change.kind)},
                                         {"values", change.values},
                                         {"changed", change.changed},
                                         {"distance", numberOrWord(change.distance)},
                                         {"relative", numberOrWord(change.relative)},
                                         {"largest", numberOrWord(change.largest)}});
    }
    for (const ValueDifference& difference : sidecarDifferences(first, second))
        answer["sidecar"].push_back({{"key", difference.key},
                                     {"first", valueOrNull(difference.first)},
                                     {"second", valueOrNull(difference.second)}});
    if (json)
        return printJson(answer);
    printObjects(answer["tensors"]);
    printObjects(answer["sidecar"]);
    if (answer["tensors"].empty() && answer["sidecar"].empty())
        std::cout << "They do not differ.\n";
}

} // namespace

void describeArtifact(Workspace& workspace, const std::string& location, Json facts,
                      const Arguments& arguments)
{
    const Artifact artifact = wholeArtifact(workspace, location);
    const Arguments other{.subject = arguments.against, .step = arguments.againstStep};
    if (!arguments.against.empty())
        return describeDifferences(
            workspace, artifact, wholeArtifact(workspace, other.locate(workspace)), arguments.json);
    if (facts.value("kind", "") != "learned merges")
        facts["kind"] = artifact.kind;
    std::uint64_t values = 0;
    for (const TensorInfo& tensor : artifact.tensors)
        values += valueCount(tensor);
    if (!artifact.weights.empty())
        facts["values"] = values;
    Json lineage = Json::array();
    for (const LineageEntry& entry : artifact.lineage)
        lineage.push_back({{"kind", std::array{"weights", "base", "data"}.at(
                                        static_cast<std::size_t>(entry.kind))},
                           {"name", entry.name},
                           {"step", valueOrNull(entry.step)}});
    const Json tensors = tensorList(workspace, artifact, arguments.statistics);
    if (arguments.json) {
        facts.update(
            {{"tensors", tensors}, {"sidecar", artifact.sidecarValues}, {"lineage", lineage}});
        return printJson(facts);
    }
    Rows rows;
    for (const Json& tree : {facts, artifact.readableValues()}) {
        for (const auto& [key, value] : flattened(tree))
            rows.push_back({key, briefValue(value)});
    }
    printTable(rows);
    printObjects(lineage);
    printObjects(tensors);
}

} // namespace lathe::cli
