#include "logs/event_writer.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/packing.h"
#include "base/strings.h"
#include "logs/event_format.h"
#include "logs/event_media.h"
#include "system/machine.h"

#include <protozero/pbf_writer.hpp>
#include <unistd.h>

namespace lathe {
namespace {

template <typename Fill>
std::string eventRecord(std::int64_t step, Fill fill, double time = wallTime())
{
    std::string payload;
    {
        protozero::pbf_writer event(payload);
        event.add_double(WallTime, time);
        event.add_int64(Step, step);
        fill(event);
    }
    std::string record;
    pack(record, std::uint64_t{payload.size()});
    pack(record, maskedCrc(record));
    pack(record += payload, maskedCrc(payload));
    return record;
}

void addVersion(protozero::pbf_writer& event)
{
    event.add_string(FileVersion, "brain.Event:2");
}

void addStart(protozero::pbf_writer& event)
{
    protozero::pbf_writer(event, SessionLog).add_enum(1, sessionStart);
}

/// A scalar as a tensor of one double, since a simple value has only 32 bits.
void addExactScalar(protozero::pbf_writer& event, const std::string& metric, double number)
{
    constexpr int doubleType = 2;
    protozero::pbf_writer summary(event, Summary);
    protozero::pbf_writer value(summary, 1);
    value.add_string(Tag, metric);
    {
        protozero::pbf_writer tensor(value, TensorValue);
        tensor.add_enum(DataType, doubleType);
        tensor.add_packed_double(Doubles, &number, &number + 1);
    }
    protozero::pbf_writer metadata(value, Metadata);
    protozero::pbf_writer(metadata, 1).add_string(1, "scalars");
}

Path nextEventFile(const Path& folder)
{
    auto time = static_cast<std::int64_t>(wallTime());
    for (const Path& file : eventFiles(folder)) {
        const std::string rest = replaced(file.filename().string(), eventFilePrefix, "");
        time = std::max(time, parseInteger(rest.substr(0, rest.find('.'))).value_or(0) + 1);
    }
    return folder / (eventFilePrefix + std::to_string(time) + "." + hostName() + "." +
                     std::to_string(getpid()) + ".0");
}

} // namespace

EventWriter::EventWriter(const Path& folder, std::int64_t lastKeptStep)
    : m_file([&] {
          // TensorBoard ignores a run's first START marker, so the first file needs one too.
          const std::int64_t firstStep = eventFiles(folder).empty() ? 0 : lastKeptStep + 1;
          const Path path = nextEventFile(folder);
          // TensorBoard reads any file with "tfevents" in its name, so the draft has another.
          const Path draft = folder / ".new-metric-log";
          replaceFile(draft, eventRecord(0, addVersion) + eventRecord(firstStep, addStart));
          renamePath(draft, path);
          return File::openToAppend(path);
      }())
{
}

void EventWriter::add(std::int64_t step, const MetricValues& values)
{
    m_file.write(eventRecord(step, [&](protozero::pbf_writer& event) {
        protozero::pbf_writer summary(event, Summary);
        for (const auto& [metric, number] : values) {
            protozero::pbf_writer value(summary, 1);
            value.add_string(Tag, metric);
            value.add_float(SimpleValue, static_cast<float>(number));
        }
    }));
}

void writeAsEvents(const MetricHistory& history, const Path& folder)
{
    createFolders(folder);
    const Path draft = folder / ".new-metric-log";
    PendingFile file(draft);
    const double began = history.began();
    std::string bytes = eventRecord(0, addVersion, began) + eventRecord(0, addStart, began);
    const auto add = [&](std::int64_t step, double seconds, const auto& fill) {
        if ((bytes += eventRecord(step, fill, began + seconds)).size() > 1 << 20)
            file.write(std::exchange(bytes, {}));
    };
    for (const auto& entry : history.series()) {
        const Series& series = entry.second;
        const SharedList<double>& steps = series.logOrder ? series.logOrder->steps : series.steps;
        for (std::size_t i = 0; i < steps.size(); ++i)
            add(static_cast<std::int64_t>(steps[i]), i < series.times.size() ? series.times[i] : 0,
                [&](protozero::pbf_writer& event) {
                    addExactScalar(event, entry.first, series.valuesByTime()[i]);
                });
    }
    for (const auto& [tag, items] : history.media()) {
        for (const MediaItem& item : itemsByStep(items)) {
            std::string value;
            try {
                value = summaryValueOf(tag, readMedia(item));
            } catch (const InputError&) {
                continue; // it could not be shown from the original either
            }
            add(item.step, 0, [&](protozero::pbf_writer& event) {
                protozero::pbf_writer(event, Summary).add_message(1, value);
            });
        }
    }
    file.write(bytes);
    file.commit();
    renamePath(draft, folder / (std::string(eventFilePrefix) + "0.lathe"));
}

} // namespace lathe
