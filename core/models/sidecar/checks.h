#pragma once

#include "base/json.h"
#include "models/sidecar/check_names.h"

#include <vector>

namespace lathe {

/// The outcome of one verification check, with the stored value and the live one.
struct Check {
    enum class Outcome { Passed, Failed, Warning, Skipped };

    std::string name; ///< one of checkNames, or a sidecar's dotted key
    Outcome outcome = Outcome::Passed;
    Message message; ///< whole sentences; empty when the check passed
    Json stored;
    Json live;

    /// The name as the window shows it.
    Message title() const;
};

/// The checks of one verification, in the order in which they ran.
class Checks {
public:
    const std::vector<Check>& all() const { return m_checks; }
    bool passed() const { return firstFailure().empty(); }
    /// The name of the first check that failed, or "".
    std::string firstFailure() const;
    std::vector<Message> messages(Check::Outcome outcome) const;

    void add(Check check) { m_checks.push_back(std::move(check)); }
    void fail(const std::string& name, const Message& message);
    void skip(const std::string& name, const Message& message);
    /// Adds a check that passes if the two values are equal, and returns whether they are. A
    /// failure's message is `subject`, a clause, followed by both values.
    bool expect(const std::string& name, const Message& subject, const Json& stored,
                const Json& live);

    /// If a check failed, throws InputError with `start`, each failure's message, and `advice`.
    void requirePassed(const Message& start, const Message& advice = {}) const;

    /// The report that the command line prints with --json. Its messages are in English.
    Json toJson() const;

private:
    std::vector<Check> m_checks;
};

std::string outcomeName(Check::Outcome outcome);

/// A value as one line of YAML, cut short after 160 bytes.
std::string briefValue(const Json& value);

/// The leaves of a JSON tree, each with its dotted key. A list of scalars counts as one leaf.
using FlatValues = std::vector<std::pair<std::string, Json>>;
FlatValues flattened(const Json& tree);

/// A dotted key at which two JSON trees differ. The value is empty for a tree that lacks the key.
struct ValueDifference {
    std::string key;
    std::optional<Json> first;
    std::optional<Json> second;
};

std::vector<ValueDifference> differencesBetween(const Json& first, const Json& second);

} // namespace lathe
