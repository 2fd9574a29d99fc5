#pragma once

#include <functional>
#include <set>

namespace lathe {

/// Stops all descendants of this process. Constructing it makes this process a subreaper, so that
/// an orphaned descendant becomes its child.
class Descendants {
public:
    Descendants();

    /// Sends each child SIGTERM, once. A shell does not pass that on, so its children get it too.
    void askToEnd();
    /// Spares all present descendants that SIGTERM, for when they have had one from elsewhere.
    void assumeAsked();
    /// Sends SIGTERM while `isPatient` returns true, then SIGKILL, until no descendant is left. It
    /// reaps every child, so no ChildProcess may be alive.
    void end(const std::function<bool()>& isPatient);

private:
    void askChildrenOf(int parent);

    std::set<int> m_asked;
};

} // namespace lathe
