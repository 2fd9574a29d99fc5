#pragma once

#include "runs/provenance/checkout.h"

#include <map>

namespace lathe {

/// A project's code as it was at a launch: its text files that Git tracks, and its other source and
/// configuration files that Git does not ignore. It holds no secret.
struct CodeSnapshot {
    static constexpr std::size_t mostFiles = 20'000;
    static constexpr std::uint64_t mostBytes = 200'000'000;

    struct CodeFile {
        std::string text;
        bool isExecutable = false;

        bool operator==(const CodeFile&) const = default;
    };

    std::map<std::string, CodeFile> files; ///< by their paths inside the project

    /// Reads the code below `checkout.root`, but for any in `workspace`. Throws InputError for a
    /// project that is past the limits, or that Git cannot list.
    static CodeSnapshot take(const Checkout& checkout, const Path& workspace,
                             const KnownSecrets& secrets, const Progress& progress);

    /// Reads a zip file that write() has made. Throws InputError.
    static CodeSnapshot read(const Path& zip);
    /// Writes a zip file that only this user can read. There must be at least one file.
    void write(const Path& zip) const;
};

} // namespace lathe
