#pragma once

#include "base/json.h"
#include "data/tables/table_reader.h"

#include <deque>

namespace lathe {

/// One key of a job file. It drives the checks, --set, the launch form and the reference page.
struct OptionInfo {
    enum class Kind {
        Integer,
        Number,
        Flag,
        Text,
        Choice,
        File,
        Folder,
        NamedFiles,
        Model,
        Command,
        Parameters,
        Column,
        Columns,
        Names,
        Integers
    };

    std::string key; ///< such as "training.epochs"
    Message label;
    Message help;
    Kind kind = Kind::Text;
    Json defaultValue; ///< null when the value is worked out at launch, or is left out
    double least = 0;
    double most = 1e9;
    std::vector<std::string> choices; ///< all that a Choice takes; suggestions for a Model
    bool isRequired = false;
    bool isOptional = false; ///< if left empty it is unused, not detected
    bool isAdvanced = false;
    /// A Text that is a hub name, an address, or a path from a program's working directory.
    bool mayBePath = false;
    bool isPythonEnvironment = false; ///< a Text for which the form offers those that it finds
    bool decidesResult = true;        ///< so it is in the fingerprint, and cannot change on resume

    OptionInfo& range(double from, double to);
    OptionInfo& oneOf(std::vector<std::string> names);
    OptionInfo& model(std::vector<std::string> suggestions);
    OptionInfo& folder();
    OptionInfo& required();
    OptionInfo& optional();
    OptionInfo& advanced();
    OptionInfo& changeable();

    /// Whether the option's value is taken as it is typed, and not parsed as YAML.
    bool isVerbatim() const;
    bool takesList() const { return kind >= Kind::Columns; }
    /// The values that the option takes, such as "a whole number from 1 to 1000".
    Message expectation() const;
};

/// Ties options to the fields of a typed struct, whose initial values are the defaults.
class OptionSet {
public:
    using Field = std::variant<std::int64_t*, std::optional<std::int64_t>*, double*,
                               std::optional<double>*, bool*, std::optional<bool>*, std::string*,
                               Path*, std::optional<ColumnRef>*, std::vector<ColumnRef>*,
                               std::vector<std::string>*, std::vector<std::int64_t>*, Json*>;

    OptionInfo& add(std::string key, Field field, Message label, Message help);
    /// Ties a field to the job's DataRules, which no job file can set.
    void addRules(DataRules* field) { m_rules.push_back(field); }
    /// The option with that key, which must have been added.
    OptionInfo& info(const std::string& key);

    std::vector<OptionInfo> infos() const { return {m_infos.begin(), m_infos.end()}; }
    /// The fields' values, by key.
    Json values() const;
    /// Sets the fields whose keys are in `values`, which have passed checkedValue().
    void assign(const Json& values) const;
    DataRules rules() const { return m_rules.empty() ? DataRules::Current : *m_rules.front(); }
    void assignRules(DataRules rules) const;

private:
    std::deque<OptionInfo> m_infos; ///< a deque, since add() hands out references
    std::vector<Field> m_fields;
    std::vector<DataRules*> m_rules;
};

/// `value` as the option stores it, with paths resolved against `base`. `spelling` is how a
/// scalar was written, so that a name such as 007 stays text. Throws InputError.
Json checkedValue(const OptionInfo& option, const Json& value, const std::string& spelling,
                  const Path& base);

} // namespace lathe
