#include "base/numbers.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"
#include "base/yaml/yaml_python.h"
#include "logs/hyperparameters.h"
#include "scheduler/run_summary.h"

#include "options/command_secrets.h"
#include "options/fingerprint.h"
#include "options/scheduler_options.h"
#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

/// Gives each entry of a mapping option a key of its own, such as parameters.lr.
void spreadMapping(Json& options, const std::string& key)
{
    const Json mapping = options.value(key, Json());
    const std::string prefix = key + ".";
    options.erase(key);
    for (const auto& [name, text] : mapping.items()) {
        const Json value = Json::parse(text.get<std::string>(), nullptr, false);
        options[prefix + name] = value.is_number() || value.is_boolean() ? value : text;
    }
}

/// The masked options of one of Lathe's own runs. A file that cannot be read leaves the run without
/// options; showing or resuming it says why.
Json ownOptions(const RunFolder& folder)
{
    try {
        Json options = maskedOptions(Job::read(folder.configFile()).givenValues());
        options.erase("name");
        spreadMapping(options, "parameters");
        spreadMapping(options, slurmKey);
        const Json fingerprint = folder.record().fingerprint;
        for (const auto& [key, value] : fingerprint.items()) {
            if (isContentHash(value) && options.value(key, Json()) != value)
                options[key + std::string(RunFacts::hashSuffix)] = value;
        }
        return options;
    } catch (const InputError&) {
        return Json::object();
    }
}

Json importedOptions(RunSummary& run, const MetricHistory& history)
{
    Json options = history.parameters;
    for (const Path& file : run.imported.value().source.parameterFiles()) {
        try {
            addParameters(options, readPythonYaml(file));
        } catch (const InputError& error) {
            run.error = run.error.empty() ? error.message() : run.error;
        }
    }
    return maskedValue({}, options);
}

/// Adds what the log calls its run. A name or a note that the user has given here stays.
void addLoggedLabels(RunSummary& run, const LoggedLabels& logged)
{
    RunLabels& labels = run.labels;
    if (!logged.name.empty() && labels.name == run.imported.value().source.place().filename())
        labels.name = maskedText(logged.name);
    if (labels.note.empty())
        labels.note = maskedText(logged.note);
    for (const std::string& each : logged.tags) {
        if (const std::string tag = replaced(maskedText(each), ",", ";");
            !tag.empty() && std::ranges::count(labels.tags, tag) == 0)
            labels.tags.push_back(tag);
    }
}

void describeProgress(RunSummary& run, const MetricHistory& history,
                      const std::vector<MetricSummary>& metrics)
{
    RunProgress& progress = run.progress;
    progress.step = history.lastStep();
    if (const MetricSummary* main = mainMetricOf(metrics))
        std::tie(progress.bestMetric, progress.bestValue, progress.bestStep) =
            std::tuple(main->metric, main->best.value(), main->bestStep);
    if (run.imported && history.began() > 0)
        run.created = history.began();
}

} // namespace

RunFacts::RunFacts(const Json& options, const std::vector<MetricSummary>& metrics)
{
    Json list = Json::array();
    for (const auto& [metric, last, best, bestStep] : metrics)
        list.push_back({metric, numberOrWord(last), valueOrNull(best), bestStep});
    m_text = dumpJson({{"options", options}, {"metrics", list}}, -1);
}

void RunFacts::parse() const
{
    std::call_once(m_parsed, [this] {
        m_options = Json::object();
        try {
            Json facts = Json::parse(m_text);
            m_options.update(facts.at("options"));
            for (const Json& entry : facts.at("metrics")) {
                const Json& last = entry.at(1);
                m_metrics.push_back(
                    {entry.at(0),
                     last.is_string() ? parseNumber(last.get<std::string>()).value_or(0)
                                      : last.get<double>(),
                     entry.at(2).is_null() ? std::nullopt
                                           : std::optional(entry.at(2).get<double>()),
                     entry.at(3)});
            }
        } catch (const Json::exception&) {
            // The registry is garbled in a way that SQLite cannot see. The run shows without facts.
        }
    });
}

const Json& RunFacts::options() const
{
    parse();
    return m_options;
}

const std::vector<MetricSummary>& RunFacts::metrics() const
{
    parse();
    return m_metrics;
}

std::shared_ptr<const RunFacts> RunFacts::none()
{
    static const auto none =
        std::make_shared<const RunFacts>(Json::object(), std::vector<MetricSummary>());
    return none;
}

std::vector<MetricSummary> metricSummaries(const RunSummary& run, const MetricHistory& history)
{
    std::vector<MetricSummary> metrics = history.summaries();
    // Of equal scores the log takes the first, but the run keeps the one with the lowest loss.
    for (MetricSummary& metric : metrics) {
        if (metric.metric == run.progress.bestMetric &&
            metric.best == static_cast<float>(run.progress.bestValue))
            metric.bestStep = run.progress.bestStep;
    }
    return metrics;
}

void addFacts(RunSummary& run, const MetricHistory& history)
{
    const std::vector<MetricSummary> metrics = metricSummaries(run, history);
    if (run.imported ||
        (run.type() != nullptr && run.type()->runsUserProgram && !isActive(run.state)))
        describeProgress(run, history, metrics);
    if (run.imported)
        addLoggedLabels(run, history.labels);
    run.facts = std::make_shared<const RunFacts>(
        run.imported ? importedOptions(run, history) : ownOptions(RunFolder(run.folder)), metrics);
}

} // namespace lathe
