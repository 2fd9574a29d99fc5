#include "jobs/text_options.h"

#include "base/hash.h"
#include "system/parallel.h"

namespace lathe {

void PartOptions::describe(OptionSet& set)
{
    set.add("compute.part_mib", &mebibytes, msg("Part size"),
            msg("MiB of input that are worked on and saved together. One part is one step."))
        .range(0.001, 1024)
        .changeable()
        .advanced();
    describeThreads(set, threads);
    set.info("compute.threads").isAdvanced = false;
    describeStallTimeout(set, stallTimeout);
}

std::uint64_t PartOptions::bytes() const
{
    return static_cast<std::uint64_t>(mebibytes * (1 << 20));
}

int PartOptions::threadCount() const
{
    return threadsFor(threads);
}

Json hashesByPath(const std::vector<Path>& files, int threads, const Progress& progress)
{
    Json hashes = Json::object();

    progress.report({msg("Hashing the input"), 0, std::ssize(files)});
    runInOrder(threads, files.size(), [&](std::size_t i) -> Conclusion {
        return [&, i, hash = hashFile(files[i], progress)] {
            hashes[files[i]] = hash;
            progress.report({msg("Hashing the input"), std::ssize(hashes), std::ssize(files)});
        };
    });
    return hashes;
}

std::string fingerprintName(const std::string& key, const Path& file)
{
    return key + "/" + file.filename().string();
}

DataForm corpusFolderForm(const Job& job)
{
    const CorpusFolder corpus = CorpusFolder::read(job.value("data.corpus").get<std::string>());
    return {{.encoding = "utf-8", .plainLines = true}, {{msg("Text")}}, corpus.textFile(0)};
}

std::string nameAfterFolder(const Path& folder, const std::string& fallback)
{
    const std::string name = (folder / "").parent_path().filename();
    return name.empty() || name == "output" ? fallback : name + "-" + fallback;
}

} // namespace lathe
