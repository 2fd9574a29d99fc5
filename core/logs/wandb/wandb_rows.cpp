#include "logs/wandb/wandb_rows.h"

#include "base/numbers.h"
#include "logs/hyperparameters.h"
#include "logs/metric_history.h"
#include "logs/protobuf.h"

#include <cmath>

namespace lathe {
namespace {

enum WandbItemField { ItemKey = 1, NestedKey = 2, LatestFromHistory = 3, ValueJson = 16 };
constexpr std::size_t mostKeyParts = 32;
constexpr std::size_t mostItemsInARow = 200'000;
constexpr std::size_t longestWandbValue = 4'000'000;

std::optional<MediaKind> kindOfWandbType(const nlohmann::json& type)
{
    if (type == "image-file" || type == "images/separated")
        return MediaKind::Image;
    return type == "histogram" ? std::optional(MediaKind::Histogram) : std::nullopt;
}

} // namespace

void WandbItem::read(std::string_view message)
{
    key.clear();
    json = {};
    repeatsHistory = false;
    for (pbf_reader item = messageIn(message); item.next();) {
        if (const auto field = item.tag_and_type();
            key.size() < mostKeyParts && (field == tag_and_type(ItemKey, lengthDelimited) ||
                                          field == tag_and_type(NestedKey, lengthDelimited)))
            key.push_back(takeBytes(item).substr(0, longestParameterName));
        else if (field == tag_and_type(ValueJson, lengthDelimited))
            json = takeBytes(item);
        else if (field == tag_and_type(LatestFromHistory, pbf_wire_type::varint))
            repeatsHistory = item.get_uint64() != 0;
        else
            item.skip();
    }
}

std::string WandbItem::name() const
{
    std::string name;
    for (const std::string_view part : key)
        name.append(name.empty() ? "" : ".").append(part);
    return name;
}

nlohmann::json WandbItem::value() const
{
    try {
        return json.size() > longestWandbValue ? Json() : parsePythonJson(json, "");
    } catch (const InputError&) {
        return nullptr;
    }
}

WandbRow::WandbRow(std::string_view history)
{
    nlohmann::json nested = nlohmann::json::object();
    WandbItem item;
    pbf_reader items = messageIn(history);
    for (std::size_t count = 0; count < mostItemsInARow && items.next(1, lengthDelimited);
         ++count) {
        item.read(takeBytes(items));
        const std::optional<double> number = parseNumber(item.json);
        if (number && item.key.size() == 1) {
            addNumber(std::string(item.key.front()), *number);
            continue;
        }
        // Whether a number inside a dict is a metric, or an image's width, shows only at the end.
        nlohmann::json* place = &nested;
        for (const std::string_view part : item.key) {
            if (!place->is_object())
                *place = nlohmann::json::object();
            place = &(*place)[std::string(part)];
        }
        if (!item.key.empty())
            *place = number ? nlohmann::json(*number) : item.value();
    }
    for (const auto& [name, value] : nested.items())
        addValue(name, value);
}

void WandbRow::addNumber(std::string name, double number)
{
    if (name == "_step" && std::abs(number) <= static_cast<double>(highestStep))
        step = static_cast<std::int64_t>(number);
    else if (name == "_timestamp" && std::abs(number) < 1e11)
        time = number;
    else if (!name.starts_with('_') && !name.empty())
        numbers.emplace_back(std::move(name), number);
}

void WandbRow::addValue(const std::string& name, const nlohmann::json& value)
{
    if (name.starts_with('_') || name.size() > longestParameterName)
        return;
    if (value.is_number()) {
        addNumber(name, value.get<double>());
    } else if (value == "NaN" || value == "Infinity" || value == "-Infinity") {
        addNumber(name, parseNumber(value.get<std::string>()).value_or(0));
    } else if (value.is_string()) {
        media.push_back({{name, MediaKind::Text}, value});
    } else if (value.contains("_type")) {
        if (const auto kind = kindOfWandbType(value["_type"]))
            media.push_back({{name, *kind}, value});
    } else if (value.is_object()) {
        const std::string prefix = name + ".";
        for (const auto& [key, inner] : value.items())
            addValue(prefix + key, inner);
    }
}

} // namespace lathe
