#pragma once

#include "runs/provenance/code_snapshot.h"
#include "runs/run_folder.h"

namespace lathe {

/// The code of a command job, read once for all the runs of a launch or a sweep.
class LaunchedCode {
public:
    /// Reads the code of the project that `directory` is in. `given` is the checkout on the user's
    /// own machine, if `directory` is an uploaded copy.
    LaunchedCode(const Path& directory, const std::optional<Checkout>& given, const Path& workspace,
                 const KnownSecrets& secrets, const Progress& progress);

    /// Says why there is no snapshot; empty if there is one.
    const Message& warning() const { return m_warning; }

    /// Stores it in a new run, whose folder will be `home`. Later runs share the first one's
    /// snapshot on the disk.
    void storeIn(const RunFolder& draft, const RunFolder& home);
    /// Stores it in a run that is resumed, unless that has the same code. The run keeps the record
    /// and the snapshot of its earlier code.
    void supersedeIn(const RunFolder& run);

private:
    Checkout m_checkout;
    CodeSnapshot m_snapshot;
    Message m_warning;
    Path m_directory; ///< inside the project
    Path m_stored;
};

/// What a run was made with, in its .provenance folder. Only the holder of the run's lock writes
/// it.
class Provenance {
public:
    explicit Provenance(const RunFolder& run) : m_folder(run.provenance()) {}

    Path recordFile() const { return m_folder / "record.json"; }
    Path snapshotFile() const { return m_folder / "code.zip"; }
    Path diffFile() const { return m_folder / "uncommitted.diff"; }

    /// The record, with null or nothing for what is not known, as for a run of an earlier version.
    /// Throws InputError if it is damaged.
    Json record() const;
    /// Adds or replaces some of the record's fields.
    void update(const Json& fields) const;
    /// The record as `lathe show` prints it, with the uncommitted changes if this user may read
    /// them.
    Json shown() const;

private:
    Path m_folder;
};

/// Records Lathe's version and the devices that this process sees, at the start of a launch.
void recordMachine(const RunFolder& run, const Job& job);

} // namespace lathe
