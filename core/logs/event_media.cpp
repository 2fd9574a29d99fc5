#include "logs/event_media.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "logs/event_format.h"
#include "logs/protobuf.h"

#include <protozero/pbf_writer.hpp>

#include <span>

namespace lathe {
namespace {

enum HistogramField { Minimum = 1, Maximum = 2, BucketLimits = 6, Buckets = 7 };
constexpr int encodedImageField = 4;
constexpr int floatType = 1;
constexpr int stringType = 7;

template <typename Number>
std::vector<double> packedNumbers(std::string_view bytes)
{
    std::vector<double> numbers(
        std::min(bytes.size() / sizeof(Number), 3 * MediaContent::mostBins + 3));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = numberAt<Number>(bytes, i * sizeof(Number));
    return numbers;
}

double doubleAt(std::string_view message, int field)
{
    pbf_reader reader = messageIn(message);
    return reader.next(field, pbf_wire_type::fixed64) ? reader.get_double() : 0;
}

/// A HistogramProto has each bin's upper limit. Its outer bins are cut to the values' range.
MediaContent contentOfHistogram(std::string_view histogram)
{
    MediaContent content{.edges = packedNumbers<double>(bytesAt(histogram, BucketLimits)),
                         .counts = packedNumbers<double>(bytesAt(histogram, Buckets))};
    const double least = doubleAt(histogram, Minimum);
    const double most = std::max(least, doubleAt(histogram, Maximum));
    content.edges.insert(content.edges.begin(), least);
    for (double& edge : content.edges)
        edge = std::min(std::max(edge, least), most);
    return content;
}

/// A tensor of TensorFlow's histograms has a row for each bin: its two edges, and its count.
MediaContent contentOfBins(std::string_view tensor, bool isFloat)
{
    std::string_view bytes = bytesAt(tensor, RawBytes);
    bytes = bytes.empty() ? bytesAt(tensor, isFloat ? Floats : Doubles) : bytes;
    const auto numbers = isFloat ? packedNumbers<float>(bytes) : packedNumbers<double>(bytes);
    MediaContent content;
    for (std::size_t row = 0; row + 3 <= numbers.size(); row += 3) {
        if (row == 0)
            content.edges.push_back(numbers[0]);
        content.edges.push_back(numbers[row + 1]);
        content.counts.push_back(numbers[row + 2]);
    }
    return content;
}

MediaContent contentOfTensor(std::string_view tensor)
{
    pbf_reader reader = messageIn(tensor);
    const int type = reader.next(DataType, pbf_wire_type::varint) ? reader.get_enum() : 0;
    if (type != stringType)
        return contentOfBins(tensor, type == floatType);
    std::vector<std::string_view> strings;
    for (reader = messageIn(tensor);
         strings.size() < 100'000 && reader.next(Strings, lengthDelimited);)
        strings.push_back(takeBytes(reader));
    MediaContent content;
    // Images follow their width and height, and start with a byte that no UTF-8 text starts with.
    if (strings.size() > 2 && parseInteger(strings[0]) && parseInteger(strings[1]) &&
        (strings[2].starts_with('\x89') || strings[2].starts_with('\xFF') ||
         strings[2].starts_with("GIF8"))) {
        for (const std::string_view image : std::span(strings).subspan(2))
            content.addImage(image);
        return content;
    }
    content.text = joined({strings.begin(), strings.end()}, "\n");
    return content;
}

std::string payloadAt(const LogPlace& place)
{
    const File file = File::openToRead(*place.file);
    const auto read = [&](std::uint64_t offset, std::uint64_t count) {
        std::string bytes(std::min(count, maxEventBytes + recordTailBytes), '\0');
        if (file.readAt(place.offset + offset, bytes.data(), bytes.size()) != count)
            throw FormatFault({});
        return bytes;
    };
    const auto length = std::min(numberAt<std::uint64_t>(read(0, 8)), file.size());
    std::string payload = read(recordHeadBytes, length);
    if (maskedCrc(payload) !=
        numberAt<std::uint32_t>(read(recordHeadBytes + length, recordTailBytes)))
        throw FormatFault({});
    return payload;
}

} // namespace

std::optional<MediaKind> mediaKindOfPlugin(std::string_view plugin)
{
    if (plugin == "images")
        return MediaKind::Image;
    if (plugin == "histograms")
        return MediaKind::Histogram;
    return plugin == "text" ? std::optional(MediaKind::Text) : std::nullopt;
}

MediaContent readEventMedia(const MediaItem& item)
{
    const std::string payload = payloadAt(item.place);
    pbf_reader values = messageIn(bytesAt(payload, Summary));
    std::string_view value;
    for (std::uint32_t i = 0; i <= item.value; ++i) {
        if (!values.next(1, lengthDelimited))
            throw FormatFault({});
        value = takeBytes(values);
    }
    if (const std::string_view histogram = bytesAt(value, HistogramValue); !histogram.empty())
        return contentOfHistogram(histogram);
    const std::string_view image = bytesAt(value, ImageValue);
    MediaContent content =
        image.empty() ? contentOfTensor(bytesAt(value, TensorValue)) : MediaContent();
    if (!image.empty())
        content.addImage(bytesAt(image, encodedImageField));
    if (!content.images.empty())
        content.text = bytesAt(bytesAt(value, Metadata), 3); // summary_description
    return content;
}

std::string summaryValueOf(const MediaTag& tag, const MediaContent& content)
{
    constexpr int doubleType = 2;
    std::vector<std::string> strings{content.text};
    std::vector<double> bins;
    std::vector<std::size_t> shape{1};
    if (tag.kind == MediaKind::Image) {
        strings = {"0", "0"}; // readers take the width and height from the images
        strings.insert(strings.end(), content.images.begin(), content.images.end());
        shape = {strings.size()};
    } else if (tag.kind == MediaKind::Histogram) {
        strings.clear();
        for (std::size_t i = 0; i < content.counts.size(); ++i)
            bins.insert(bins.end(), {content.edges[i], content.edges[i + 1], content.counts[i]});
        shape = {content.counts.size(), 3};
    }
    std::string bytes;
    protozero::pbf_writer value(bytes);
    value.add_string(Tag, tag.name);
    {
        protozero::pbf_writer tensor(value, TensorValue);
        tensor.add_enum(DataType, strings.empty() ? doubleType : stringType);
        for (const std::string& text : strings)
            tensor.add_string(Strings, text);
        tensor.add_packed_double(Doubles, bins.begin(), bins.end());
        protozero::pbf_writer dimensions(tensor, TensorShape);
        for (const std::size_t size : shape)
            protozero::pbf_writer(dimensions, 2).add_uint64(1, size);
    }
    {
        protozero::pbf_writer metadata(value, Metadata);
        if (tag.kind == MediaKind::Image && !content.text.empty())
            metadata.add_string(3, content.text);
        protozero::pbf_writer(metadata, 1)
            .add_string(1, mediaKindName(tag.kind) + (tag.kind == MediaKind::Text ? "" : "s"));
    }
    return bytes;
}

} // namespace lathe
