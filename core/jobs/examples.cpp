#include "jobs/examples.h"

#include "base/strings.h"

namespace lathe {
namespace {

Path writeExampleFiles(const Example& example, const Path& folder)
{
    Example::Files files = example.generate();
    files.emplace_back("job.yaml", example.job);
    for (const auto& [name, content] : files) {
        if (std::filesystem::exists(folder / name) && readFile(folder / name) != content)
            throw InputError(msg("%1 is there already, with other content. Choose another folder.",
                                 folder / name));
    }
    createFolders(folder);
    for (const auto& [name, content] : files)
        replaceFile(folder / name, content);
    return folder / "job.yaml";
}

} // namespace

std::vector<Example> examples()
{
    std::vector<Example> all;
    for (const JobType& type : jobTypes())
        all.insert(all.end(), type.examples.begin(), type.examples.end());
    return all;
}

Path writeExample(const std::string& name, const Path& folder)
{
    std::vector<std::string> names;
    for (const Example& example : examples()) {
        if (example.name == name)
            return writeExampleFiles(example, folder);
        names.push_back(example.name);
    }
    throw InputError(
        msg("There is no example %1. The examples are %2.", inQuotes(name), joined(names, ", ")));
}

} // namespace lathe
