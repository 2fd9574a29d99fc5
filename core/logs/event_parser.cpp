#include "logs/event_parser.h"

#include "base/packing.h"
#include "base/raw_numbers.h"
#include "logs/event_format.h"
#include "logs/event_media.h"
#include "logs/hyperparameters.h"
#include "logs/protobuf.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace lathe {
namespace {

/// NumPy's code for a TensorFlow DataType, or "" for a type that is not numeric.
std::string_view numberTypeOf(int dataType)
{
    constexpr std::array types{"", "f4", "f8",  "i4", "u1", "i2", "i1", "",   "", "i8", "b1", "",
                               "", "",   "bf2", "",   "",   "u2", "",   "f2", "", "",   "u4", "u8"};
    return dataType >= 0 && dataType < std::ssize(types) ? types[dataType] : "";
}

/// The value of a TensorProto that holds exactly one number, or nothing.
std::optional<double> scalarOfTensor(pbf_reader tensor)
{
    std::string_view type;
    std::string bytes; // of its numbers, lowest byte first
    std::vector<std::uint64_t> integers;
    while (tensor.next() && integers.size() < 2) {
        const auto field = tensor.tag();
        const pbf_wire_type wire = tensor.wire_type();
        const bool holdsIntegers = field == Ints || field == Longs || field == Flags ||
                                   field == Halves || field == UnsignedInts ||
                                   field == UnsignedLongs;
        if (field == DataType && wire == pbf_wire_type::varint) {
            type = numberTypeOf(tensor.get_enum());
        } else if (holdsIntegers && wire == pbf_wire_type::varint) {
            integers.push_back(tensor.get_uint64());
        } else if (holdsIntegers && wire == lengthDelimited) {
            const std::string_view packed = takeBytes(tensor);
            for (const char* at = packed.begin(); at != packed.end() && integers.size() < 2;)
                integers.push_back(protozero::decode_varint(&at, packed.end()));
        } else if (field >= RawBytes && field <= Doubles && wire == lengthDelimited) {
            bytes += takeBytes(tensor).substr(0, 16);
        } else if (field == Floats && wire == pbf_wire_type::fixed32) {
            pack(bytes, tensor.get_fixed32());
        } else if (field == Doubles && wire == pbf_wire_type::fixed64) {
            pack(bytes, tensor.get_fixed64());
        } else {
            tensor.skip();
        }
    }
    for (const std::uint64_t integer : integers) {
        pack(bytes, integer);
        bytes.resize(bytes.size() - sizeof integer + rawNumberBytes(type));
    }
    return rawNumber(type, bytes);
}

/// Reads the hparams plugin's data, whose session start holds a map of google.protobuf.Value.
Json hyperparametersIn(std::string_view content)
{
    Json values = Json::object();
    for (pbf_reader start = messageIn(bytesAt(content, 3));
         values.size() < mostParameters && start.next(1, lengthDelimited);) {
        const std::string_view entry = takeBytes(start);
        Json& value = values[std::string(bytesAt(entry, 1))];
        pbf_reader stored = messageIn(bytesAt(entry, 2));
        const auto field = stored.next() ? stored.tag_and_type() : 0;
        if (field == tag_and_type(2, pbf_wire_type::fixed64)) {
            const double number = stored.get_double();
            value = std::abs(number) < 1e15 && number == std::floor(number)
                        ? Json(static_cast<std::int64_t>(number))
                        : Json(number);
        } else if (field == tag_and_type(3, lengthDelimited)) {
            value = stored.get_string();
        } else if (field == tag_and_type(4, pbf_wire_type::varint)) {
            value = stored.get_bool();
        }
    }
    return values;
}

} // namespace

struct EventParser::Value {
    std::string_view tag;
    std::optional<double> simple;
    std::string_view tensor;
    std::string_view plugin;        ///< the PluginData message: a plugin's name and content
    std::optional<MediaKind> media; ///< if a field of its own holds an image or a histogram

    explicit Value(pbf_reader message)
    {
        while (message.next()) {
            if (const auto field = message.tag_and_type();
                field == tag_and_type(Tag, lengthDelimited))
                tag = takeBytes(message);
            else if (field == tag_and_type(SimpleValue, pbf_wire_type::fixed32))
                simple = message.get_float();
            else if (field == tag_and_type(TensorValue, lengthDelimited))
                tensor = takeBytes(message);
            else if (field == tag_and_type(Metadata, lengthDelimited))
                plugin = bytesAt(takeBytes(message), 1);
            else {
                if (field == tag_and_type(ImageValue, lengthDelimited))
                    media = MediaKind::Image;
                if (field == tag_and_type(HistogramValue, lengthDelimited))
                    media = MediaKind::Histogram;
                message.skip();
            }
        }
    }
};

void EventParser::take(const Value& value, const MediaItem& item, double time,
                       MetricHistory& history)
{
    std::optional<double> scalar = value.simple;
    if (!scalar) {
        const std::string_view plugin = bytesAt(value.plugin, 1);
        if (plugin == "hparams")
            addParameters(history.parameters, hyperparametersIn(bytesAt(value.plugin, 2)));
        if (value.tag == "args/text_summary") // as the Hugging Face Trainer records its arguments
            addParameters(history.parameters, parametersInJson(bytesAt(value.tensor, Strings)));
        if (!plugin.empty() && plugin != "scalars")
            m_otherTags.emplace(value.tag, mediaKindOfPlugin(plugin));
        const auto other = m_otherTags.find(value.tag);
        if (other == m_otherTags.end())
            scalar = scalarOfTensor(messageIn(value.tensor));
        const auto kind = value.media || other == m_otherTags.end() ? value.media : other->second;
        if (kind && item.place.file) {
            constexpr std::string_view suffix = "/text_summary"; // which PyTorch appends
            std::string name(value.tag);
            name.resize(name.size() - (name.ends_with(suffix) ? suffix.size() : 0));
            history.addMedia({name, *kind}, item);
        }
    }
    if (scalar && !value.tag.empty())
        history.add(value.tag, item.step, time, *scalar);
}

void EventParser::parseEvent(std::string_view payload, MediaItem& item, MetricHistory& history)
{
    double time = 0;
    std::int64_t step = 0;
    std::string_view summary;
    std::string_view session;
    for (pbf_reader event = messageIn(payload); event.next();) {
        if (const auto field = event.tag_and_type();
            field == tag_and_type(WallTime, pbf_wire_type::fixed64))
            time = event.get_double();
        else if (field == tag_and_type(Step, pbf_wire_type::varint))
            step = std::clamp(event.get_int64(), -highestStep, highestStep);
        else if (field == tag_and_type(Summary, lengthDelimited))
            summary = takeBytes(event);
        else if (field == tag_and_type(SessionLog, lengthDelimited))
            session = takeBytes(event);
        else
            event.skip();
    }
    time = std::abs(time) < 1e11 ? time : 0;
    if (pbf_reader log = messageIn(session);
        log.next(1, pbf_wire_type::varint) && log.get_enum() == sessionStart)
        history.restart(step, time);
    item.step = step;
    item.value = 0;
    for (pbf_reader values = messageIn(summary); values.next(1, lengthDelimited); ++item.value)
        take(Value(values.get_message()), item, time, history);
}

std::size_t EventParser::parse(std::string_view bytes, MetricHistory& history,
                               const LogPlace& start)
{
    MediaItem item{.place = start};
    std::string_view rest = bytes;
    while (rest.size() >= recordHeadBytes + recordTailBytes) {
        const auto length = numberAt<std::uint64_t>(rest);
        if (length > maxEventBytes ||
            maskedCrc(rest.substr(0, 8)) != numberAt<std::uint32_t>(rest, 8)) {
            // With a damaged length, the next record is found by its own checksum.
            history.damagedRecords += std::exchange(m_lostTrack, true) ? 0 : 1;
            rest.remove_prefix(1);
            continue;
        }
        m_lostTrack = false;
        if (length > rest.size() - recordHeadBytes - recordTailBytes)
            break;
        const std::string_view payload = rest.substr(recordHeadBytes, length);
        item.place.offset = start.offset + bytes.size() - rest.size();
        try {
            if (maskedCrc(payload) == numberAt<std::uint32_t>(rest, recordHeadBytes + length))
                parseEvent(payload, item, history);
            else
                ++history.damagedRecords;
        } catch (const protozero::exception&) {
            ++history.damagedRecords;
        }
        rest.remove_prefix(recordHeadBytes + length + recordTailBytes);
    }
    return bytes.size() - rest.size();
}

} // namespace lathe
