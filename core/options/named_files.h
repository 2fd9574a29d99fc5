#pragma once

#include "options/option.h"

#include <functional>

// Options that list files. Each is stored under a name, as a path or as a mapping of `path` and
// keys that override the job's for that file.
namespace lathe {

/// Normalises the value of a NamedFiles option: a mapping of names to files, a path, or a list of
/// paths and mappings. A file without a name is named after its path. Null for anything else.
Json namedFilesValue(const Json& value, const Path& base);

Path pathOfNamedFile(const Json& entry);

/// Assigns a file's own keys to the fields of `set`, whose keys start with "data.". Throws
/// InputError that blames the option `key`.
void applyOwnSettings(const std::string& name, const Json& entry, const OptionSet& set,
                      const std::string& key);

/// One file of a NamedFiles option.
struct NamedFile {
    std::string key; ///< the option's, such as "data.sources"
    std::string name;
    Json entry;
};

std::vector<NamedFile> namedFilesOf(const std::string& key, const Json& files);

/// Calls `read` with the index of each file in turn. A question (an InputError with choices) whose
/// answer could change how another file is read gets the key of its own file's setting, such as
/// data.sources.news.header. A question that every file raises keeps its key.
void readNamedFiles(const std::vector<NamedFile>& files,
                    const std::function<void(std::size_t)>& read);

/// `files` with one file's own setting changed. `address` is "NAME.SETTING"; a null value removes
/// the setting. Throws InputError for a name that is not there.
Json withOwnSetting(Json files, const std::string& key, const std::string& address,
                    const Json& value);

/// For `data` as a list of sections: one section in which each of the `fileKeys` lists the files
/// of all of them, every file with the other keys of its own section.
Json joinedDataSections(const Json& sections, const std::vector<std::string>& fileKeys);

} // namespace lathe
