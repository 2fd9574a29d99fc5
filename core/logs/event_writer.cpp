#include "logs/event_writer.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/packing.h"
#include "base/strings.h"
#include "logs/event_format.h"
#include "system/machine.h"

#include <protozero/pbf_writer.hpp>
#include <unistd.h>

namespace lathe {
namespace {

template <typename Fill>
std::string eventRecord(std::int64_t step, Fill fill)
{
    std::string payload;
    {
        protozero::pbf_writer event(payload);
        event.add_double(WallTime, wallTime());
        event.add_int64(Step, step);
        fill(event);
    }
    std::string record;
    pack(record, std::uint64_t{payload.size()});
    pack(record, maskedCrc(record));
    pack(record += payload, maskedCrc(payload));
    return record;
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
          const auto addVersion = [](protozero::pbf_writer& event) {
              event.add_string(FileVersion, "brain.Event:2");
          };
          const auto addStart = [](protozero::pbf_writer& event) {
              protozero::pbf_writer(event, SessionLog).add_enum(1, sessionStart);
          };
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

} // namespace lathe
