#pragma once

#include "base/files.h"

namespace lathe {

/// What data.encoding, data.sheet or data.member says about one file. Such a setting is a value for
/// all files of a job, entries FILE:VALUE for single files, or both, with semicolons between them:
/// "windows-1252; prices.csv:shift_jis". FILE is the name of a file, or of a folder or zip that
/// holds it, or a longer stretch of its path.
class FileSetting {
public:
    FileSetting(std::string setting, Path file);

    /// The setting's value for this file, or "" when it has none.
    const std::string& value() const { return m_value; }
    /// Whether an entry names this file.
    bool isOwn() const { return m_isOwn; }
    /// The whole setting, changed to give this file `value`, to offer as one of an InputError's
    /// choices. An empty setting becomes the value alone.
    std::string with(const std::string& value) const;
    /// The whole setting with an entry `name`:`value` added, so that other files keep their values.
    /// An empty `name` stands for this file.
    std::string withEntry(const Path& name, const std::string& value) const;

private:
    std::string m_setting;
    Path m_file;
    std::string m_value;
    bool m_isOwn = false;
};

} // namespace lathe
