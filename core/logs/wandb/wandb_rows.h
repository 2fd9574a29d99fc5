#pragma once

#include "logs/media.h"

#include <nlohmann/json.hpp>

namespace lathe {

// The values of Weights & Biases' history, config and summary records: lists of items, each with a
// key and JSON text. The functions throw protozero::exception for malformed bytes.

/// One item. The views point into its record.
struct WandbItem {
    std::vector<std::string_view> key; ///< several parts for a value inside a dict
    std::string_view json;
    bool repeatsHistory = false; ///< for an item of a summary

    /// Replaces this by the encoded item.
    void read(std::string_view message);
    /// The key's parts, joined by dots, as Weights & Biases shows them.
    std::string name() const;
    /// Null if the text is no JSON.
    nlohmann::json value() const;
};

/// An image, a text or a histogram in a row, as the JSON that describes it.
struct WandbMedia {
    MediaTag tag;
    nlohmann::json value;
};

/// What one call of log() has recorded.
struct WandbRow {
    std::optional<std::int64_t> step;
    std::optional<double> time; ///< seconds since 1970
    std::vector<std::pair<std::string, double>> numbers;
    std::vector<WandbMedia> media;

    /// Parses a HistoryRecord.
    explicit WandbRow(std::string_view history);

private:
    void addNumber(std::string name, double number);
    void addValue(const std::string& name, const nlohmann::json& value);
};

} // namespace lathe
