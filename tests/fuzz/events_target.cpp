#include "base/packing.h"
#include "fuzz/targets.h"
#include "logs/event_format.h"
#include "logs/event_parser.h"

#include <protozero/pbf_writer.hpp>

namespace lathe::fuzz {
namespace {

/// Frames length-prefixed payloads as event records with checksums, which a fuzzer cannot guess.
std::string asRecords(std::string_view payloads)
{
    std::string file;
    while (!payloads.empty()) {
        const std::string_view payload = payloads.substr(1, static_cast<std::uint8_t>(payloads[0]));
        payloads.remove_prefix(1 + payload.size());
        pack(file, std::uint64_t{payload.size()});
        pack(file, maskedCrc(std::string_view(file).substr(file.size() - 8)));
        file += payload;
        pack(file, maskedCrc(payload));
    }
    return file;
}

void parseEvents(std::string_view bytes, const test::Scratch&)
{
    const std::string records = asRecords(bytes);
    const std::string file = records + std::string(bytes) + records;
    MetricHistory history;
    require(EventParser().parse(file, history) <= file.size(), "no more is used than is there");
    history.sortByStep();
    for (const auto& [name, series] : history.series())
        require(!series.steps.empty() && std::is_sorted(series.steps.begin(), series.steps.end()),
                "a series has points, by rising step");
    history.lastStep();
    history.summaries();
    history.toCsv();
    dumpJson(history.parameters);
}

std::string nested(int field, const std::string& content)
{
    std::string bytes;
    protozero::pbf_writer(bytes).add_string(field, content);
    return bytes;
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
    return eventAt(step, nested(Summary, nested(1, nested(Tag, tag) + content)));
}

std::string pluginData(const std::string& name, const std::string& content)
{
    return nested(Metadata, nested(1, nested(1, name) + nested(2, content)));
}

} // namespace

Target eventsTarget()
{
    const std::string simple = "\25abc?";
    const std::string start = nested(SessionLog, "\10\1");
    const std::string parameters = nested(1, nested(1, "rate") + nested(2, "\21abcdefg?")) +
                                   nested(1, nested(1, "kind") + nested(2, nested(3, "small")));
    return {"events",
            parseEvents,
            {eventAt(0, start) + valueAt(1, "loss", simple) + valueAt(3, "loss", simple) +
                 eventAt(2, start) + valueAt(1LL << 60, "f1", simple),
             valueAt(1, "a",
                     nested(TensorValue, "\10\1" + nested(4, "abc?")) + pluginData("scalars", "")) +
                 valueAt(2, "b", nested(TensorValue, "\10\11" + nested(10, "\5"))),
             valueAt(0, "_hparams_", pluginData("hparams", nested(3, parameters))),
             valueAt(0, "args/text_summary",
                     nested(TensorValue, nested(8, R"({"a": {"b": NaN}, "c": [1, "\""]})")))}};
}

} // namespace lathe::fuzz
