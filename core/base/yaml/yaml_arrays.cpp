#include "base/yaml/yaml_arrays.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/raw_numbers.h"

#include <cmath>
#include <cstring>

namespace lathe {
namespace {

constexpr std::int64_t mostListedNumbers = 64;

const Json& argumentAt(const Json& list, std::size_t index)
{
    static const Json none;
    return list.is_array() && index < list.size() ? list[index] : none;
}

std::string_view bytesOfValue(const Json& value)
{
    if (!value.is_binary())
        return {};
    return {reinterpret_cast<const char*>(value.get_binary().data()), value.get_binary().size()};
}

/// `value` as a size, stride or offset. It is -1 unless that is small enough not to overflow.
std::int64_t countIn(const Json& value)
{
    return value.is_number_integer() && value >= 0 && value < 1'000'000'000
               ? value.get<std::int64_t>()
               : -1;
}

/// An array's raw bytes, with the layout that locates each element.
struct StoredArray {
    std::string type; ///< a type name that rawNumber() takes
    std::string_view bytes;
    Json shape;
    Json strides; ///< in elements
    std::int64_t offset = 0;

    bool isSmall() const
    {
        std::int64_t count = shape.is_array() && offset >= 0 ? 1 : -1;
        for (std::size_t i = 0; i < shape.size() && count > 0 && count <= mostListedNumbers; ++i)
            count *= countIn(argumentAt(strides, i)) < 0 ? -1 : countIn(shape[i]);
        return count > 0 && count <= mostListedNumbers && shape.size() <= 8;
    }

    /// The elements as nested lists from `axis` down. Null if one lies outside the bytes.
    Json values(std::size_t axis, std::int64_t at) const
    {
        if (axis == shape.size())
            return number(static_cast<std::size_t>(at));
        Json items = Json::array();
        for (std::int64_t i = 0; i < countIn(shape[axis]); ++i) {
            if (items.emplace_back(values(axis + 1, at + i * countIn(strides[axis]))).is_null())
                return {};
        }
        return items;
    }

    Json number(std::size_t index) const
    {
        const std::size_t size = rawNumberBytes(type);
        const auto value =
            rawNumber(type, bytes.substr(std::min(index * size, bytes.size()), size));
        if (!value)
            return {};
        if (type == "b1")
            return *value != 0;
        if (type.find('f') == std::string::npos && std::abs(*value) < 1e18)
            return static_cast<std::int64_t>(*value);
        // The float 0.1 is shown as 0.1, and not as the double 0.10000000149.
        return numberOrWord(
            size == 8 ? *value
                      : parseNumber(formatNumber(static_cast<float>(*value))).value_or(*value));
    }

    Json shown(const std::string& kind) const
    {
        if (Json listed = isSmall() ? values(0, offset) : Json(); !listed.is_null())
            return listed;
        return kind + " of shape " + dumpJson(withoutBytes(shape), -1) + " #" +
               hashOf(bytes).substr(0, 8);
    }
};

/// A NumPy dtype such as "<f8" as a type name for rawNumber(); "" for a big-endian one.
std::string typeOfDtype(const Json& dtype)
{
    const std::string text = dtype.is_string() ? dtype.get<std::string>() : "";
    return text.empty() || text.front() == '>' ? "" : text.substr(1);
}

/// NumPy holds text as UTF-32.
Json textOfCodePoints(std::string_view bytes)
{
    std::u32string points(bytes.size() / 4, U'\0');
    std::memcpy(points.data(), bytes.data(), points.size() * 4);
    for (char32_t& point : points)
        point = point > 0x10FFFF || (point >= 0xD800 && point < 0xE000) ? U'\uFFFD' : point;
    return Path(points).string();
}

} // namespace

Json numpyScalar(const Json& arguments)
{
    const std::string type = typeOfDtype(argumentAt(arguments, 0));
    const std::string_view bytes = bytesOfValue(argumentAt(arguments, 1));
    return type.starts_with('U') ? textOfCodePoints(bytes)
                                 : StoredArray{type, bytes, Json::array()}.shown("array");
}

Json numpyArray(const Json& state)
{
    const Json& content = argumentAt(state, 4);
    if (content.is_array())
        return content;
    StoredArray array{typeOfDtype(argumentAt(state, 2)), bytesOfValue(content),
                      argumentAt(state, 1), Json::array()};
    const std::size_t axes = array.shape.is_array() ? array.shape.size() : 0;
    std::int64_t stride = 1;
    for (std::size_t i = 0; i < axes && stride > 0 && stride <= mostListedNumbers; ++i) {
        const std::size_t axis = argumentAt(state, 3) == true ? i : axes - 1 - i;
        array.strides[axis] = stride;
        stride *= countIn(array.shape[axis]);
    }
    return array.shown("array");
}

Json torchTensor(const Json& arguments)
{
    const std::string_view saved = bytesOfValue(argumentAt(arguments, 0));
    StoredArray tensor{"", saved, argumentAt(arguments, 2), argumentAt(arguments, 3),
                       countIn(argumentAt(arguments, 1))};
    // The pickles at the start are never read. They name the type, and each ends in a full stop.
    const std::string_view pickles = saved.substr(0, 1000);
    for (const auto& [name, type] : {std::pair("\nFloatStorage", "f4"),
                                     {"\nDoubleStorage", "f8"},
                                     {"\nHalfStorage", "f2"},
                                     {"\nBFloat16Storage", "bf2"},
                                     {"\nLongStorage", "i8"},
                                     {"\nIntStorage", "i4"},
                                     {"\nShortStorage", "i2"},
                                     {"\nCharStorage", "i1"},
                                     {"\nByteStorage", "u1"},
                                     {"\nBoolStorage", "b1"}}) {
        if (pickles.find(name) == std::string::npos)
            continue;
        // After the last pickle comes the element count, and the elements fill the rest.
        for (std::size_t stop = 0; (stop = pickles.find('.', stop)) != std::string::npos;) {
            const auto count = rawNumber("i8", saved.substr(++stop, 8));
            if (count && *count * static_cast<double>(rawNumberBytes(type)) ==
                             static_cast<double>(saved.size() - stop - 8)) {
                tensor.type = type;
                tensor.bytes = saved.substr(stop + 8);
                return tensor.shown("tensor");
            }
        }
    }
    return tensor.shown("tensor");
}

Json withoutBytes(Json value)
{
    if (value.is_binary())
        return countOf(std::ssize(value.get_binary()), "byte").english() + " #" +
               hashOf(bytesOfValue(value)).substr(0, 8);
    if (value.is_structured()) {
        for (Json& item : value)
            item = withoutBytes(std::move(item));
    }
    return value;
}

} // namespace lathe
