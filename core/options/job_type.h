#pragma once

#include "base/progress.h"
#include "base/wire/question.h"
#include "options/option.h"

namespace lathe {

class Job;
struct PreparedJob;
// A job's functions take these, but no code in this folder does.
struct EvaluatedRows;
class RunContext;
class RunFolder;
struct RunQuestionContext;
enum class RunState;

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
        Json partner;    ///< if not null, the column of the second table that they are paired with
    };
    /// A second table, whose columns pair with the main file's by their order in two options.
    struct SecondTable {
        Path file;
        TableHints hints;
        std::string key; ///< the option that lists its columns
    };

    TableHints hints;
    std::vector<Role> roles; ///< a column that no option lists has the first
    Path file;               ///< "" when the main option names it
    std::optional<SecondTable> second;
};

/// What the first rows of a dropped data file look like. TwoTables is two files of records.
enum class TableShape { Text, LabelledTexts, LabelledPairs, Pairs, Features, TwoTables, Unknown };

/// A built-in example: a job file with generated data.
struct Example {
    using Files = std::vector<std::pair<std::string, std::string>>; ///< names and contents

    std::string name;
    Message title;
    Message summary;
    std::string job; ///< the text of its job.yaml
    Files (*generate)() = nullptr;
};

/// The job that consumes a finished run's output folder.
struct NextStep {
    Message title; ///< of the window's button
    Job (*job)(const Job& finished, const Path& output) = nullptr;
};

/// The model of a job that trains none of its own.
struct BorrowedModel {
    Path (*folder)(const Job&) = nullptr;
    std::string (*trainedBy)(const Job&) = nullptr; ///< the job that makes such a model
};

/// Executes a prepared run. It returns Finished or Stopped, or throws Cancelled or an Error.
using Runner = RunState (*)(RunContext&);

/// All that the rest of Lathe knows of a kind of job. Each job's folder makes one, and
/// jobs/job_types.cpp lists them. Code elsewhere reads these fields, and never a job's name.
struct JobType {
    /// Whether the Tokenizers page can open a run's tokenizer, and from when on.
    enum class Tokens { None, InOutput, Learned };

    std::string name; ///< as in `job: cross-encoder`
    Message title;
    Message summary;
    std::string mainFile;                ///< the key that a dropped data file goes to
    Message mainFileAdvice;              ///< what the main file must hold
    std::vector<std::string> mainCurves; ///< the metrics to show first
    std::vector<OptionInfo> options;
    PreparedJob (*prepare)(const Job&, Preparation, const Progress&) = nullptr;

    // Starting a new run. From here on, every field may be left out.
    DataForm (*dataForm)(const Job&) = nullptr; ///< null for a job that reads no table
    /// The shapes of table that it may be for, each with its place among the jobs on offer.
    std::map<TableShape, int> tableFit;
    bool takesEveryFile = false; ///< `mainFile` lists all dropped files, whatever their names
    std::string secondFile;      ///< the key that a second table goes to, whatever its name
    /// Returns the job with a dropped script or folder in its place, or nothing if it has none.
    /// `edited` is the job in the form, if that is of this type.
    std::optional<Job> (*takePath)(const std::optional<Job>& edited, const Path&) = nullptr;
    std::vector<Example> examples;

    // Running.
    Runner run = nullptr; ///< null for a job that engine/engine.cpp lists, as it needs LibTorch
    bool (*needsEngine)(const Job&) = nullptr; ///< for a job with both, when `run` will not do
    bool runsUserProgram = false;              ///< so that program writes into the run's folder too
    int spinCount = 1000;                      ///< how long OpenMP's threads spin before they sleep

    // Showing a run.
    std::optional<NextStep> nextStep;
    std::optional<BorrowedModel> borrowedModel;
    Tokens tokens = Tokens::None;
    /// Reads the predictions for a split, which a comparison of two runs tests.
    EvaluatedRows (*evaluatedRows)(const RunFolder&, const std::string& split) = nullptr;
    std::vector<Answerer<RunQuestionContext>> answerers; ///< for Workspace::ask()

    bool answers(const std::string& question) const;
    /// The option with that key; for a key such as parameters.lr, the option that holds it. Throws
    /// InputError that suggests the nearest key.
    const OptionInfo& option(const std::string& key) const;
    /// Whether `key` is one of `options`. Shared keys that the job ignores do not count.
    bool has(const std::string& key) const;
};

/// Defined in jobs/job_types.cpp, so a program links the jobs whichever layer it starts from.
const std::vector<JobType>& jobTypes();
/// The job type with that name. Throws InputError that suggests the nearest name.
const JobType& jobType(const std::string& name);

/// The function that runs the job without LibTorch, or null if it needs lathe-worker.
Runner runnerOf(const Job& job);

} // namespace lathe
