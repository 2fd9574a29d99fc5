#pragma once

#include "base/progress.h"
#include "base/yaml/yaml.h"
#include "data/datasets/trained_inputs.h"
#include "models/sidecar/model_sidecar.h"
#include "options/check_report.h"
#include "options/job_type.h"
#include "options/memory_plan.h"

namespace lathe {

class RecordTables;
class Tokenizer;

/// The options that were given for a job, each one checked. Its paths are absolute, or marked as
/// job_paths.h describes.
class Job {
public:
    Job() : Job(jobTypes().front()) {}
    explicit Job(const JobType& type) : m_type(&type) {}

    /// Parses a job file's text. Throws InputError with `origin`, the line and the key.
    static Job parse(const std::string& yaml, const std::string& origin, const Path& base);
    static Job read(const Path& file);

    /// Makes a job from a typed options struct. Every option that has a value counts as given.
    template <typename Options>
    static Job from(Options options)
    {
        OptionSet set;
        options.describe(set);
        Job job(jobType(Options::typeName));
        job.m_values = set.values();
        job.m_rules = set.rules();
        return job;
    }

    template <typename Options>
    Options as() const
    {
        Options options;
        OptionSet set;
        options.describe(set);
        set.assign(m_values);
        set.assignRules(m_rules);
        return options;
    }

    const JobType& type() const { return *m_type; }
    DataRules rules() const { return m_rules; }
    /// Gives the job of a stored run the data rules that the run began with.
    void setRules(DataRules rules) { m_rules = rules; }
    /// The options that were set explicitly, by dotted key.
    const Json& givenValues() const { return m_values; }
    /// The given value, else the default.
    Json value(const std::string& key) const;

    /// Checks and sets one option, as checkedValue() does. Null, "" and [] restore the default.
    void set(const std::string& key, const Json& value, const Path& base,
             const std::string& spelling = {});
    /// Sets one option from a --set argument, "a.b=v", where v is YAML.
    void apply(const std::string& setting, const Path& base);

    /// The job as a job file. A folder directly inside `home` is written by its name alone, so that
    /// the two can move together.
    std::string toYaml(const Path& home = {}) const;

    /// Reads all the data and the model, and resolves automatic options. Throws InputError.
    PreparedJob prepare(Preparation preparation, const Progress& progress) const;

    friend Job
    withPaths(Job job,
              const std::function<std::string(const OptionInfo&, const std::string&)>& change);
    friend void encode(WireWriter& out, const Job& job);
    friend void decode(WireReader& in, Job& job);

private:
    void setParameter(const std::string& name, const Json& value, const std::string& spelling);
    void take(const YamlDocument& document, const Json& value, const std::string& key,
              const std::string& origin, const Path& base);

    const JobType* m_type;
    Json m_values = Json::object();
    DataRules m_rules = DataRules::Current;
    std::vector<std::string> m_idleKeys; ///< shared keys that mean nothing to this job
};

/// A job that has passed its checks, with what they found.
struct PreparedJob {
    Job job;          ///< with every option resolved
    Json fingerprint; ///< by name, all that decides the result; null after a mere check
    CheckReport report;
    std::vector<Ancestor> parents; ///< the models that its weights go back to, the nearest first
    std::shared_ptr<const Tokenizer> tokenizer; ///< only of an encoder, at a launch
    TrainedInputs trainedInputs;                ///< of a training job, its ancestors' included
    TrainedInputs inheritedInputs;              ///< what only its ancestors were trained on
    std::shared_ptr<RecordTables> recordTables; ///< of pairs of ids
    std::vector<bool> heldOut; ///< for each pair of a training file, whether it is in validation
    MemoryEstimate memory;     ///< empty for a job that has none
};

/// A run's default name: the data file's stem, or its folder's name if the stem is train or data.
std::string nameAfterData(const Path& file);

/// The options that a typed struct declares in its describe().
template <typename Options>
std::vector<OptionInfo> optionsOf()
{
    Options defaults;
    OptionSet set;
    defaults.describe(set);
    return set.infos();
}

} // namespace lathe
