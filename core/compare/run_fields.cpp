#include "compare/run_fields.h"

#include "base/clock.h"
#include "base/name_words.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"
#include "models/sidecar/checks.h"

#include <algorithm>
#include <unordered_set>

namespace lathe {
namespace {

using BuiltInField = std::pair<std::string_view, Json (*)(const RunSummary&)>;

Json positiveOrNull(double value)
{
    return value > 0 ? Json(value) : Json();
}

constexpr std::array<BuiltInField, 16> builtInFields{{
    {"id", [](const RunSummary& run) { return Json(run.id); }},
    {"name", [](const RunSummary& run) { return Json(run.labels.name); }},
    {"job", [](const RunSummary& run) { return Json(run.job); }},
    {"state", [](const RunSummary& run) { return Json(stateName(run.state)); }},
    {"step", [](const RunSummary& run) { return Json(run.progress.step); }},
    {"best",
     [](const RunSummary& run) {
         return run.progress.bestMetric.empty() ? Json() : Json(run.progress.bestValue);
     }},
    {"best_metric", [](const RunSummary& run) { return Json(run.progress.bestMetric); }},
    {"best_step",
     [](const RunSummary& run) {
         return run.progress.bestMetric.empty() ? Json() : Json(run.progress.bestStep);
     }},
    {"speed", [](const RunSummary& run) { return positiveOrNull(run.progress.examplesPerSecond); }},
    {"memory_mb",
     [](const RunSummary& run) {
         return positiveOrNull(static_cast<double>(run.progress.peakMemory) / 1e6);
     }},
    {"started",
     [](const RunSummary& run) { return Json(run.created > 0 ? formatTime(run.created) : ""); }},
    {"tag", [](const RunSummary& run) { return Json(run.labels.tags); }},
    {"note", [](const RunSummary& run) { return Json(run.labels.note); }},
    {"archived", [](const RunSummary& run) { return Json(run.labels.archived); }},
    {"sweep", [](const RunSummary& run) { return Json(run.labels.sweep); }},
    {"parent",
     [](const RunSummary& run) { return run.parent.contains("run") ? run.parent["run"] : Json(); }},
}};

Json resultField(const Json& result, const std::string& name)
{
    const Json* value = &result;
    for (const std::string& part : splitAt(name, '.')) {
        if (!value->contains(part))
            return nullptr;
        value = &(*value)[part];
    }
    return value->is_primitive() ? *value : Json();
}

Json metricField(const std::vector<MetricSummary>& metrics, const std::string& name)
{
    for (const MetricSummary& metric : metrics) {
        if (!name.starts_with(metric.metric))
            continue;
        const std::string_view part = std::string_view(name).substr(metric.metric.size());
        if (part.empty())
            return metric.last;
        if (metric.best && (part == ".best" || part == ".best_step"))
            return part == ".best" ? Json(*metric.best) : Json(metric.bestStep);
    }
    return nullptr;
}

/// The option whose key ends with `name`, or with another usual name for the same. A list if
/// several do.
Json optionByShortName(const Json& options, const std::string& name)
{
    std::string_view names = name;
    for (const std::string_view synonyms :
         {"lr learning_rate learning-rate", "bs batch_size batch-size",
          "wd weight_decay weight-decay"})
        names = isListed(name, synonyms) ? synonyms : names;
    Json found = Json::array();
    for (const auto& [key, value] : options.items()) {
        if (!value.is_null() &&
            isListed(std::string_view(key).substr(key.find_last_of("./") + 1), names))
            found.push_back(value);
    }
    return found.size() > 1 ? found : found.empty() ? Json() : found.front();
}

/// A field's value with that many significant digits; 0 is every digit.
std::string fieldText(const Json& value, int digits)
{
    if (value.is_number_float()) {
        const double number = value;
        const bool large = std::abs(number) >= 1e4 && std::abs(number) < 1e15;
        return digits == 0 ? formatNumber(number)
               : large     ? formatFixed(number, 0)
                           : formatSignificant(number, digits);
    }
    if (value.is_string() || value.is_null())
        return value.is_null() ? "" : value.get<std::string>();
    if (!value.is_array())
        return dumpYamlInline(value);
    std::vector<std::string> items;
    for (const Json& item : value)
        items.push_back(fieldText(item, digits));
    return joined(items, ", ");
}

} // namespace

Json fieldOf(const RunSummary& run, const std::string& name)
{
    if (const auto* found =
            std::ranges::find(builtInFields, name == "tags" ? "tag" : name, &BuiltInField::first);
        found != builtInFields.end())
        return found->second(run);
    if (Json metric = resultField(run.result, name); !metric.is_null())
        return metric;
    const Json& options = run.facts->options();
    if (options.contains(name))
        return options[name];
    // A logged learning rate ends near 0, so the option goes before a metric of that name.
    if (Json option =
            name.find_first_of("./ ") == name.npos ? optionByShortName(options, name) : Json();
        !option.is_null() &&
        (isListed(name, "lr learning_rate") || metricField(run.facts->metrics(), name).is_null()))
        return option;
    return metricField(run.facts->metrics(), name);
}

std::vector<std::string> fieldNames(std::span<const RunSummary> runs)
{
    std::array<std::vector<std::string>, 3> families;
    std::unordered_set<std::string> seen;
    const auto add = [&](std::size_t family, const std::string& name) {
        if (seen.insert(name).second)
            families.at(family).push_back(name);
    };
    for (const auto& [name, read] : builtInFields)
        add(0, std::string(name));
    for (const RunSummary& run : runs) {
        for (const auto& [name, value] : flattened(run.result)) {
            if (value.is_number() && name.find(".classes.") == std::string::npos)
                add(0, name);
        }
        for (const auto& option : run.facts->options().items())
            add(1, option.key());
        for (const MetricSummary& metric : run.facts->metrics()) {
            for (const char* part : {"", ".best", ".best_step"})
                add(2, metric.metric + part);
        }
    }
    for (const std::size_t family : {1, 2})
        families[0].insert(families[0].end(), families.at(family).begin(),
                           families.at(family).end());
    return families[0];
}

void requireField(std::span<const RunSummary> runs, const std::string& name)
{
    // A metric that no run has reached yet is no mistake.
    if (name.starts_with("test.") || name.starts_with("validation.")) {
        if (std::ranges::count(
                std::array{"f1", "macro_f1", "accuracy", "precision", "recall", "loss"},
                name.substr(name.find('.') + 1)) > 0)
            return;
    }
    if (runs.empty() || std::ranges::any_of(runs, [&](const RunSummary& run) {
            return !fieldOf(run, name).is_null();
        }))
        return;
    if (const std::vector<std::string> names =
            fieldNames(runs.first(std::min<std::size_t>(runs.size(), 500)));
        std::ranges::count(names, name) == 0)
        throw InputError(
            msg("No run has %1. Did you mean %2?", inQuotes(name), nearest(name, names)));
}

std::string fieldText(const Json& value)
{
    return fieldText(value, 4);
}

std::string fieldsAsCsv(std::span<const RunSummary> runs, const std::vector<std::string>& names)
{
    std::vector<std::string> cells(names.size());
    std::ranges::transform(names, cells.begin(), csvText);
    std::string csv = joined(cells, ",") + "\n";
    for (const RunSummary& run : runs) {
        std::ranges::transform(names, cells.begin(), [&](const std::string& name) {
            const Json value = fieldOf(run, name);
            return value.is_number() ? fieldText(value, 0) : csvText(fieldText(value, 0));
        });
        csv += joined(cells, ",") + "\n";
    }
    return csv;
}

} // namespace lathe
