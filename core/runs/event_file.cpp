#include "runs/event_file.h"

#include "base/clock.h"
#include "base/machine.h"
#include "base/numbers.h"

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <unistd.h>

namespace lathe {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view eventFilePrefix = "events.out.tfevents.";
constexpr std::size_t recordHeadBytes = 12;
constexpr std::size_t recordTailBytes = 4;

// Field numbers of TensorBoard's messages.
enum EventField { WallTime = 1, Step = 2, FileVersion = 3, Summary = 5, SessionLog = 7 };
enum ValueField { Tag = 1, SimpleValue = 2, TensorValue = 8 };
enum TensorField { DataType = 1, RawBytes = 4, Floats = 5, Doubles = 6, Ints = 7, Longs = 10 };
constexpr int sessionStart = 1;

std::uint32_t maskedCrc(std::string_view bytes)
{
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t i = 0; i < entries.size(); ++i) {
            entries[i] = i;
            for (int bit = 0; bit < 8; ++bit)
                entries[i] = (entries[i] >> 1) ^ ((entries[i] & 1) * 0x82F63B78);
        }
        return entries;
    }();
    std::uint32_t crc = ~0U;
    for (const char byte : bytes)
        crc = table[(crc ^ static_cast<std::uint8_t>(byte)) & 0xFF] ^ (crc >> 8);
    return std::rotr(~crc, 15) + 0xA282EAD8;
}

template <typename Number>
std::string bytesOfNumber(Number value)
{
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename Number>
Number numberAt(std::string_view bytes, std::size_t offset = 0)
{
    Number value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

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
    const std::string length = bytesOfNumber(std::uint64_t{payload.size()});
    return length + bytesOfNumber(maskedCrc(length)) + payload + bytesOfNumber(maskedCrc(payload));
}

Path nextEventFile(const Path& folder)
{
    auto time = static_cast<std::int64_t>(wallTime());
    for (const Path& file : eventFiles(folder)) {
        const std::string rest = file.filename().string().substr(eventFilePrefix.size());
        time = std::max(time, parseInteger(rest.substr(0, rest.find('.'))).value_or(0) + 1);
    }
    return folder / (std::string(eventFilePrefix) + std::to_string(time) + "." + hostName() + "." +
                     std::to_string(getpid()) + ".0");
}

template <typename Number>
std::optional<double> onlyNumberIn(std::string_view bytes)
{
    if (bytes.size() != sizeof(Number))
        return std::nullopt;
    return static_cast<double>(numberAt<Number>(bytes));
}

std::optional<double> scalarOfTensor(protozero::pbf_reader tensor)
{
    int type = 0;
    std::optional<double> scalar;
    while (tensor.next()) {
        const auto field = tensor.tag();
        if (field == DataType && tensor.wire_type() == protozero::pbf_wire_type::varint) {
            type = tensor.get_enum();
        } else if (tensor.wire_type() != protozero::pbf_wire_type::length_delimited) {
            tensor.skip();
        } else if (const auto view = tensor.get_view(); field == Ints || field == Longs) {
            const char* at = view.data();
            const char* end = at + view.size();
            const auto value = static_cast<std::int64_t>(protozero::decode_varint(&at, end));
            scalar = at == end ? std::optional(static_cast<double>(value)) : std::nullopt;
        } else if (field == RawBytes || field == Floats || field == Doubles) {
            const std::string_view bytes(view.data(), view.size());
            scalar = type == 1   ? onlyNumberIn<float>(bytes)
                     : type == 2 ? onlyNumberIn<double>(bytes)
                     : type == 3 ? onlyNumberIn<std::int32_t>(bytes)
                     : type == 9 ? onlyNumberIn<std::int64_t>(bytes)
                                 : std::nullopt;
        }
    }
    return scalar;
}

void readSummary(protozero::pbf_reader summary, std::vector<MetricEvent>& events)
{
    using protozero::pbf_wire_type;
    using protozero::tag_and_type;
    while (summary.next(1, pbf_wire_type::length_delimited)) {
        std::string tag;
        std::optional<double> scalar;
        for (protozero::pbf_reader value = summary.get_message(); value.next();) {
            if (value.tag_and_type() == tag_and_type(Tag, pbf_wire_type::length_delimited))
                tag = value.get_string();
            else if (value.tag_and_type() == tag_and_type(SimpleValue, pbf_wire_type::fixed32))
                scalar = value.get_float();
            else if (value.tag_and_type() ==
                     tag_and_type(TensorValue, pbf_wire_type::length_delimited))
                scalar = scalarOfTensor(value.get_message());
            else
                value.skip();
        }
        if (scalar && !tag.empty())
            events.push_back({.metric = tag, .value = *scalar});
    }
}

std::vector<MetricEvent> readEvent(std::string_view payload)
{
    using protozero::pbf_wire_type;
    using protozero::tag_and_type;
    std::vector<MetricEvent> events;
    double time = 0;
    std::int64_t step = 0;
    for (protozero::pbf_reader event(payload.data(), payload.size()); event.next();) {
        const auto field = event.tag_and_type();
        if (field == tag_and_type(WallTime, pbf_wire_type::fixed64)) {
            time = event.get_double();
        } else if (field == tag_and_type(Step, pbf_wire_type::varint)) {
            step = event.get_int64();
        } else if (field == tag_and_type(Summary, pbf_wire_type::length_delimited)) {
            readSummary(event.get_message(), events);
        } else if (field == tag_and_type(SessionLog, pbf_wire_type::length_delimited)) {
            protozero::pbf_reader session = event.get_message();
            if (session.next(1, pbf_wire_type::varint) && session.get_enum() == sessionStart)
                events.emplace_back();
        } else {
            event.skip();
        }
    }
    for (MetricEvent& event : events) {
        event.step = step;
        event.time = time;
    }
    return events;
}

} // namespace

std::vector<Path> eventFiles(const Path& folder)
{
    std::vector<Path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (entry.path().filename().string().starts_with(eventFilePrefix))
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

EventWriter::EventWriter(const Path& folder, std::int64_t lastKeptStep)
    : m_file([&] {
          // TensorBoard passes over a run's first START, so every file must have its own.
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

EventBatch readEvents(std::string_view bytes)
{
    EventBatch batch;
    bool lostTrack = false;
    while (bytes.size() - batch.consumed >= recordHeadBytes + recordTailBytes) {
        const std::string_view rest = bytes.substr(batch.consumed);
        if (maskedCrc(rest.substr(0, 8)) != numberAt<std::uint32_t>(rest, 8)) {
            // With a damaged length, the next record is found by its own checksum.
            batch.damagedRecords += std::exchange(lostTrack, true) ? 0 : 1;
            ++batch.consumed;
            continue;
        }
        lostTrack = false;
        const auto length = numberAt<std::uint64_t>(rest);
        if (length > rest.size() - recordHeadBytes - recordTailBytes)
            break;
        const std::string_view payload = rest.substr(recordHeadBytes, length);
        batch.consumed += recordHeadBytes + length + recordTailBytes;
        if (maskedCrc(payload) != numberAt<std::uint32_t>(rest, recordHeadBytes + length)) {
            ++batch.damagedRecords;
            continue;
        }
        try {
            std::ranges::move(readEvent(payload), std::back_inserter(batch.events));
        } catch (const protozero::exception&) {
            ++batch.damagedRecords;
        }
    }
    return batch;
}

} // namespace lathe
