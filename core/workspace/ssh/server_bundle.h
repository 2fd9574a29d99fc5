#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <map>
#include <vector>

namespace lathe {

/// The libraries that `binaries` load beyond glibc and the C++ runtime, by name, whatever
/// LD_LIBRARY_PATH says.
std::map<std::string, Path> linkedLibraries(const std::vector<std::string>& binaries);

/// The files that make up Lathe on a server: the programs, and the libraries that they need beyond
/// glibc and the C++ runtime.
class ServerBundle {
public:
    /// `programs` is a checkout's build/bin or a package's lib/lathe. Hashes are remembered in the
    /// user's cache, so only a changed file is read.
    ServerBundle(const Path& programs, const Progress& progress);

    /// A line of "SHA256  NAME" for each file, as sha256sum checks them.
    std::string manifest() const;
    /// Identifies the content.
    std::string id() const;
    /// Open files that, one after another, are a .tar.gz of the files with these names. Each is
    /// compressed once, and kept in the user's cache. An unknown name is ignored.
    std::vector<File> pack(const std::vector<std::string>& names, const Progress& progress) const;
    /// Removes what pack() has kept, which the server has found to be damaged.
    static void clearCache();

    struct Member {
        std::string name;
        Path source;
        std::string hash;
    };

private:
    std::vector<Member> m_members;
};

} // namespace lathe
