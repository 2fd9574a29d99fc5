#include "logs/mlflow/mlflow_folder.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "logs/growing_file.h"
#include "logs/mlflow/mlflow_run.h"

#include <set>

namespace lathe {
namespace {

constexpr std::size_t mostFilesOfAKind = 100'000;
constexpr std::size_t longestMetricLine = 4096;

std::string startOfFile(const Path& file)
{
    std::string text(longestMlflowValue, '\0');
    text.resize(File::openToRead(file).readAt(0, text.data(), text.size()));
    return text;
}

/// A value of the run's meta.yaml, which has one "key: value" on each line. "" if it has none.
std::string metaValue(const Path& folder, const std::string& key)
{
    try {
        for (const std::string& line : splitAt(startOfFile(folder / "meta.yaml"), '\n')) {
            if (line.starts_with(key + ":"))
                return std::string(trimmed(std::string_view(line).substr(key.size() + 1)));
        }
    } catch (const InputError&) {
        // The points are whole without it.
    }
    return {};
}

std::string_view takeField(std::string_view& line)
{
    const std::string_view field = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(line.size(), field.size() + 1));
    return field;
}

/// Reads one metric's lines: "MILLISECONDS VALUE STEP", perhaps followed by a data set.
class MetricFile {
public:
    MetricFile(const Path& path, std::string metric, double since)
        : m_file(path), m_metric(std::move(metric)), m_since(since)
    {
    }

    bool hasOnlyGrown(const FileStamp& now) const { return m_file.hasOnlyGrown(now); }

    void readOn(const StampedFile& now, MetricHistory& history, const Progress& progress)
    {
        m_file.readOn(
            now.stamp,
            [&](std::string_view bytes, const LogPlace&) { return parse(bytes, history); },
            progress);
        // MLflow ends each line, so the rest was cut off, perhaps inside its step.
        if (m_hasRest && !now.mayBeHalfWritten && std::exchange(m_cutLine, m_line) != m_line)
            history.noteDamage(msg("%1, line %2, is cut off", m_file.path(), m_line));
    }

private:
    std::size_t parse(std::string_view bytes, MetricHistory& history)
    {
        std::size_t used = 0;
        for (std::size_t end = 0; (end = bytes.find('\n', used)) != bytes.npos; ++m_line) {
            const std::string_view line = trimmed(bytes.substr(used, end - used));
            if (std::exchange(m_isOverlong, false) || (!line.empty() && !addPoint(line, history)))
                history.noteDamage(msg("%1, line %2, is no point", m_file.path(), m_line));
            used = end + 1;
        }
        m_isOverlong = m_isOverlong || bytes.size() - used > longestMetricLine;
        m_hasRest = used < bytes.size();
        return m_isOverlong ? bytes.size() : used;
    }

    bool addPoint(std::string_view line, MetricHistory& history) const
    {
        const auto milliseconds = parseInteger(takeField(line));
        const auto value = parseNumber(takeField(line));
        const auto step = line.empty() ? 0 : parseInteger(takeField(line));
        if (!milliseconds || !value || !step)
            return false;
        addMlflowPoint(m_metric, *step, *milliseconds, *value, m_since, history);
        return true;
    }

    GrowingFile m_file;
    std::string m_metric;
    double m_since;
    std::int64_t m_line = 1;
    std::int64_t m_cutLine = 0; ///< the last that was reported as cut off
    bool m_isOverlong = false;  ///< the start of this line was dropped
    bool m_hasRest = false;     ///< bytes follow the last line's end
};

class MlflowFolderReader : public LogReader {
public:
    MlflowFolderReader(Path folder, double since) : m_folder(std::move(folder)), m_since(since) {}

    void update(const StampedFiles& files, MetricHistory& history,
                const Progress& progress) override
    {
        if (!hasOnlyGrown(files)) {
            m_metrics.clear();
            m_images.clear();
            history = {};
        }
        if (const auto start = parseInteger(metaValue(m_folder, "start_time"));
            start && history.began() == 0)
            history.restart(0, static_cast<double>(*start) / 1000);
        std::map<std::string, MlflowValues> values;
        for (const StampedFile& file : files) {
            const std::string inside = file.path.lexically_relative(m_folder);
            const std::string kind = inside.substr(0, inside.find('/'));
            const std::string name = inside.substr(inside.find('/') + 1);
            try {
                if (kind == "metrics")
                    m_metrics.try_emplace(file.path, file.path, name, m_since)
                        .first->second.readOn(file, history, progress);
                else if (kind == "params" || kind == "tags")
                    values[kind][name] = startOfFile(file.path);
                else if (m_images.insert(file.path).second)
                    addMlflowImage(file.path, history);
            } catch (const InputError& error) {
                history.warning = error.message();
            }
        }
        describeMlflowRun(values["params"], values["tags"], history);
    }

private:
    bool hasOnlyGrown(const StampedFiles& files) const
    {
        return std::ranges::count_if(files, [&](const StampedFile& file) {
                   const auto known = m_metrics.find(file.path);
                   return known != m_metrics.end() && known->second.hasOnlyGrown(file.stamp);
               }) == std::ssize(m_metrics);
    }

    Path m_folder;
    double m_since;
    std::map<Path, MetricFile> m_metrics;
    std::set<Path> m_images;
};

} // namespace

bool isMlflowRunFolder(const Path& folder)
{
    // A logged model's folder has the same files.
    return (pathExists(folder / "metrics") || pathExists(folder / "tags/mlflow.runName")) &&
           pathExists(folder / "meta.yaml") && metaValue(folder, "model_id").empty();
}

bool isDeletedInMlflow(const Path& folder)
{
    return metaValue(folder, "lifecycle_stage") == "deleted";
}

std::vector<Path> mlflowFilesIn(const Path& folder)
{
    if (!pathExists(folder / "meta.yaml"))
        return {};
    std::vector<Path> files = mlflowImageFiles(folder / "artifacts");
    files.push_back(folder / "meta.yaml");
    for (const char* kind : {"metrics", "params", "tags"}) {
        const std::size_t most = files.size() + mostFilesOfAKind + 1;
        std::error_code changed;
        for (std::filesystem::recursive_directory_iterator entry(folder / kind, changed);
             !changed && entry != end(entry) && files.size() < most; entry.increment(changed)) {
            std::error_code gone;
            if (entry->is_regular_file(gone) && !entry->path().filename().native().starts_with('.'))
                files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::unique_ptr<LogReader> makeMlflowFolderReader(const Path& folder, double since)
{
    return std::make_unique<MlflowFolderReader>(folder, since);
}

} // namespace lathe
