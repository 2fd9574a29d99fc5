#include "base/packing.h"
#include "fuzz/log_inputs.h"
#include "fuzz/targets.h"
#include "logs/event_format.h"
#include "logs/event_media.h"
#include "logs/log_follower.h"

#include <protozero/pbf_writer.hpp>

namespace lathe::fuzz {
namespace {

/// Frames length-prefixed payloads as event records with checksums, which a fuzzer cannot guess.
std::string asRecords(std::string_view payloads)
{
    std::string file;
    for (const std::string& payload : lengthPrefixedParts(payloads)) {
        pack(file, std::uint64_t{payload.size()});
        pack(file, maskedCrc(std::string_view(file).substr(file.size() - 8)));
        file += payload;
        pack(file, maskedCrc(payload));
    }
    return file;
}

void parseEvents(std::string_view bytes, const test::Scratch& scratch)
{
    const std::string records = asRecords(bytes);
    readWholeLog(
        {scratch.write("events/tfevents", records + std::string(bytes) + records).parent_path()});
}

std::string eventAt(std::int64_t step, const std::string& content)
{
    std::string bytes = content;
    protozero::pbf_writer event(bytes);
    event.add_double(WallTime, 1e9 + static_cast<double>(step));
    event.add_int64(Step, step);
    return static_cast<char>(bytes.size()) + bytes;
}

std::string valueAt(std::int64_t step, const std::string& tag, const std::string& content)
{
    return eventAt(step, nestedField(Summary, nestedField(1, nestedField(Tag, tag) + content)));
}

std::string pluginData(const std::string& name, const std::string& content)
{
    return nestedField(Metadata, nestedField(1, nestedField(1, name) + nestedField(2, content)));
}

} // namespace

std::string nestedField(int field, const std::string& content)
{
    std::string bytes;
    protozero::pbf_writer(bytes).add_string(field, content);
    return bytes;
}

std::vector<std::string> lengthPrefixedParts(std::string_view bytes)
{
    std::vector<std::string> parts;
    while (!bytes.empty())
        bytes.remove_prefix(
            1 + parts.emplace_back(bytes.substr(1, static_cast<std::uint8_t>(bytes[0]))).size());
    return parts;
}

void readWholeLog(const LogSource& source)
{
    LogFollower follower(source);
    follower.update({});
    const MetricHistory& history = follower.history();
    for (const auto& [name, series] : history.series())
        require(!series.steps.empty() && std::is_sorted(series.steps.begin(), series.steps.end()),
                "a series has points, by rising step");
    history.lastStep();
    history.summaries();
    history.toCsv();
    dumpJson(history.parameters);
    for (const auto& [tag, items] : history.media()) {
        for (const MediaItem& item : itemsByStep(items))
            summaryValueOf(tag, readMedia(item));
    }
}

Target eventsTarget()
{
    const std::string simple = "\25abc?";
    const std::string start = nestedField(SessionLog, "\10\1");
    const std::string parameters =
        nestedField(1, nestedField(1, "rate") + nestedField(2, "\21abcdefg?")) +
        nestedField(1, nestedField(1, "kind") + nestedField(2, nestedField(3, "small")));
    return {
        "events",
        parseEvents,
        {eventAt(0, start) + valueAt(1, "loss", simple) + valueAt(3, "loss", simple) +
             eventAt(2, start) + valueAt(1LL << 60, "f1", simple),
         valueAt(1, "a",
                 nestedField(TensorValue, "\10\1" + nestedField(4, "abc?")) +
                     pluginData("scalars", "")) +
             valueAt(2, "b", nestedField(TensorValue, "\10\11" + nestedField(10, "\5"))),
         eventAt(1, nestedField(Summary,
                                nestedField(1, summaryValueOf({"h", MediaKind::Histogram},
                                                              {.edges = {0, 1}, .counts = {2}})))) +
             valueAt(1, "i", nestedField(ImageValue, nestedField(4, "image"))) +
             valueAt(1, "p",
                     nestedField(HistogramValue,
                                 nestedField(6, "abcdefg?") + nestedField(7, "abcdefg?"))),
         valueAt(0, "_hparams_", pluginData("hparams", nestedField(3, parameters))),
         valueAt(
             0, "args/text_summary",
             nestedField(TensorValue, nestedField(8, R"({"a": {"b": NaN}, "c": [1, "\""]})")))}};
}

} // namespace lathe::fuzz
