#include "logs/wandb/wandb_log.h"

#include "base/numbers.h"
#include "base/size_limit.h"
#include "base/strings.h"
#include "logs/growing_file.h"
#include "logs/hyperparameters.h"
#include "logs/protobuf.h"
#include "logs/wandb/wandb_records.h"
#include "logs/wandb/wandb_rows.h"

#include <cmath>

namespace lathe {
namespace {

// Field numbers of the client's Record and RunRecord messages.
enum WandbRecordField {
    HistoryRecord = 2,
    SummaryRecord = 3,
    ConfigRecord = 5,
    WandbRunRecord = 17
};
enum WandbRunField { RunConfig = 4, DisplayName = 8, RunNotes = 9, RunTags = 10, StartTime = 17 };
constexpr std::size_t mostWandbTags = 100;

class WandbReader : public LogReader {
public:
    void update(const StampedFiles& files, MetricHistory& history,
                const Progress& progress) override
    {
        if (files.empty() || !m_file || m_file->path() != files.front().path ||
            !m_file->hasOnlyGrown(files.front().stamp)) {
            *this = {};
            history = {};
        }
        if (files.empty())
            return;
        GrowingFile& file = m_file ? *m_file : m_file.emplace(files.front().path);
        file.readOn(
            files.front().stamp,
            [&](std::string_view bytes, const LogPlace& start) {
                return parse(bytes, start, history);
            },
            progress);
    }

private:
    std::size_t parse(std::string_view bytes, const LogPlace& start, MetricHistory& history)
    {
        m_records.onDamage = [&](std::uint64_t offset) {
            history.noteDamage(msg("%1 is damaged at byte %2", *start.file, offset));
        };
        m_records.onRecord = [&](std::string_view record, std::uint64_t offset) {
            try {
                takeRecord(record, {start.file, offset}, history);
            } catch (const protozero::exception&) {
                m_records.onDamage(offset);
            }
        };
        return m_records.parse(bytes, start.offset);
    }

    void takeRecord(std::string_view record, const LogPlace& place, MetricHistory& history)
    {
        for (pbf_reader fields = messageIn(record); fields.next();) {
            if (const auto field = fields.tag_and_type();
                field == tag_and_type(HistoryRecord, lengthDelimited))
                takeRow(WandbRow(takeBytes(fields)), place, history);
            else if (field == tag_and_type(SummaryRecord, lengthDelimited))
                takeSummary(takeBytes(fields), history);
            else if (field == tag_and_type(ConfigRecord, lengthDelimited))
                takeConfig(takeBytes(fields), history);
            else if (field == tag_and_type(WandbRunRecord, lengthDelimited))
                takeRun(takeBytes(fields), history);
            else
                fields.skip();
        }
    }

    void takeRow(const WandbRow& row, const LogPlace& place, MetricHistory& history)
    {
        m_step = row.step.value_or(m_step + 1);
        m_time = row.time.value_or(m_time);
        for (const auto& [metric, value] : row.numbers)
            history.add(metric, m_step, m_time, value);
        for (std::uint32_t i = 0; i < row.media.size(); ++i)
            history.addMedia(row.media[i].tag, {m_step, MediaItem::Storage::WandbRecord, place, i});
    }

    /// Takes the numbers that the script itself has put into run.summary.
    void takeSummary(std::string_view summary, MetricHistory& history)
    {
        for (pbf_reader items = messageIn(summary); items.next(1, lengthDelimited);) {
            m_item.read(takeBytes(items));
            if (m_item.repeatsHistory || m_item.key.size() != 1 || m_item.key[0].starts_with('_'))
                continue;
            if (const auto value = parseNumber(m_item.json))
                history.add("summary/" + m_item.name(), std::max<std::int64_t>(m_step, 0), m_time,
                            *value);
        }
    }

    void takeConfig(std::string_view config, MetricHistory& history)
    {
        for (pbf_reader items = messageIn(config); items.next(1, lengthDelimited);) {
            m_item.read(takeBytes(items));
            if (const std::string name = m_item.name(); !name.starts_with("_wandb"))
                addParameters(history.parameters, Json::object({{name, m_item.value()}}));
        }
    }

    void takeRun(std::string_view run, MetricHistory& history)
    {
        takeConfig(bytesAt(run, RunConfig), history);
        history.labels = {
            std::string(bytesAt(run, DisplayName)), {}, std::string(bytesAt(run, RunNotes))};
        for (pbf_reader tags = messageIn(run);
             history.labels.tags.size() < mostWandbTags && tags.next(RunTags, lengthDelimited);)
            history.labels.tags.push_back(tags.get_string());
        if (pbf_reader start = messageIn(bytesAt(run, StartTime));
            history.began() == 0 && start.next(1, pbf_wire_type::varint))
            history.restart(0, m_time = static_cast<double>(start.get_int64()));
    }

    std::optional<GrowingFile> m_file;
    WandbRecords m_records;
    WandbItem m_item;         ///< kept for its memory
    std::int64_t m_step = -1; ///< of the last row
    double m_time = 0;
};

std::string wandbRecordAt(const LogPlace& place)
{
    std::optional<std::string> found;
    WandbRecords records;
    records.onRecord = [&](std::string_view record, std::uint64_t offset) {
        if (!found && offset != place.offset)
            throw FormatFault({});
        found = found ? found : std::string(record);
    };
    records.onDamage = [&](std::uint64_t) {
        if (!found)
            throw FormatFault({});
    };
    const File file = File::openToRead(*place.file);
    for (std::uint64_t offset = place.offset; !found;) {
        std::string bytes(1 << 16, '\0');
        bytes.resize(file.readAt(offset, bytes.data(), bytes.size()));
        const std::size_t used = records.parse(bytes, offset);
        if (used == 0)
            throw FormatFault({});
        offset += used;
    }
    return std::move(*found);
}

/// The strings under two keys, of which one holds a string and the other a list.
std::vector<std::string> stringsUnder(const nlohmann::json& value, const char* one,
                                      const char* many)
{
    std::vector<std::string> strings;
    for (const char* key : {one, many}) {
        for (const nlohmann::json& each : value.value(key, nlohmann::json())) {
            if (each.is_string() && strings.size() < MediaContent::mostImages)
                strings.push_back(each);
        }
    }
    return strings;
}

std::vector<double> numbersUnder(const nlohmann::json& value, const char* key)
{
    std::vector<double> numbers;
    for (const nlohmann::json& each : value.value(key, nlohmann::json()))
        numbers.push_back(each.is_number() ? each.get<double>() : std::nan(""));
    return numbers;
}

} // namespace

Path wandbFileIn(const Path& folder)
{
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (entry.path().native().ends_with(".wandb") &&
            !entry.path().filename().native().starts_with('.') && entry.is_regular_file(missing))
            return entry.path();
    }
    return {};
}

std::unique_ptr<LogReader> makeWandbReader()
{
    return std::make_unique<WandbReader>();
}

MediaContent readWandbMedia(const MediaItem& item)
{
    const std::string record = wandbRecordAt(item.place);
    const WandbRow row(bytesAt(record, HistoryRecord));
    if (item.value >= row.media.size())
        throw FormatFault({});
    const auto& [tag, value] = row.media[item.value];
    if (tag.kind == MediaKind::Text)
        return {.text = value};
    if (tag.kind == MediaKind::Histogram)
        return {.edges = numbersUnder(value, "bins"), .counts = numbersUnder(value, "values")};
    MediaContent content{.text = joined(stringsUnder(value, "caption", "captions"), "\n")};
    for (const std::string& name : stringsUnder(value, "path", "filenames")) {
        // A log from elsewhere must not name the reader's other files.
        if (!Path(name).lexically_normal().native().starts_with("media/"))
            throw FormatFault({});
        const Path file = item.place.file->parent_path() / "files" / Path(name).lexically_normal();
        requireSmallFile(file, MediaContent::mostBytes);
        content.addImage(readFile(file));
    }
    return content;
}

} // namespace lathe
