#pragma once

#include "base/progress.h"
#include "base/yaml/yaml.h"
#include "data/datasets/trained_inputs.h"
#include "models/sidecar/model_sidecar.h"
#include "options/check_report.h"
#include "options/option.h"

namespace lathe {

class Job;
struct PreparedJob;
class Tokenizer;

/// How much work goes into preparing a job.
enum class Preparation {
    Check, ///< no download and no fingerprint
    Launch
};

/// How a job reads its main file, and what the file's columns can be for.
struct DataForm {
    struct Role {
        Message title;
        std::string key; ///< the option that lists the columns with this role, or ""
    };

    TableHints hints;
    std::vector<Role> roles; ///< a column that no option lists has the first
    Path file;               ///< "" when the main option names it
};

/// A kind of job: its name, its options, and the functions that check and prepare it.
struct JobType {
    std::string name; ///< as in `job: cross-encoder`
    Message title;
    Message summary;
    std::string mainFile;                ///< the key that a dropped data file goes to
    Message mainFileAdvice;              ///< what the main file must hold
    std::vector<std::string> mainCurves; ///< the metrics to show first
    std::vector<OptionInfo> options;
    PreparedJob (*prepare)(const Job&, Preparation, const Progress&) = nullptr;
    DataForm (*dataForm)(const Job&) = nullptr; ///< null for a job that reads no table
    /// Makes the job that consumes a finished run's output folder. Null if no job follows.
    Job (*nextJob)(const Job& finished, const Path& output) = nullptr;

    /// The option with that key; for a key such as parameters.lr, the option that holds it. Throws
    /// InputError that suggests the nearest key.
    const OptionInfo& option(const std::string& key) const;
    /// Whether `key` is one of `options`. Shared keys that the job ignores do not count.
    bool has(const std::string& key) const;
};

const std::vector<JobType>& jobTypes();
/// The job type with that name. Throws InputError that suggests the nearest name.
const JobType& jobType(const std::string& name);

/// The options that were given for a job, each one checked, with absolute paths.
class Job {
public:
    explicit Job(const JobType& type = jobTypes().front()) : m_type(&type) {}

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
    std::shared_ptr<const Tokenizer> tokenizer; ///< only of a cross-encoder, at a launch
    TrainedInputs trainedInputs;                ///< of a training job, its ancestors' included
    TrainedInputs inheritedInputs;              ///< what only its ancestors were trained on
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
