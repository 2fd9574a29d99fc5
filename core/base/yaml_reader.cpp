#include "base/yaml.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <limits>
#include <sstream>

namespace lathe {
namespace {

/// Types an unquoted scalar as YAML 1.2 does.
Json plainScalar(const std::string& text)
{
    const std::string word = lowered(text);
    if (word == "true" || word == "false")
        return word == "true";
    if (word == ".nan")
        return std::numeric_limits<double>::quiet_NaN();
    if (word == ".inf" || word == "+.inf" || word == "-.inf")
        return (word[0] == '-' ? -1 : 1) * std::numeric_limits<double>::infinity();
    if (const auto integer = parseInteger(text))
        return *integer;
    if (const auto number = parseNumber(text); number && std::isfinite(*number))
        return *number;
    return text;
}

class YamlConverter {
public:
    YamlConverter(std::string origin, YamlDocument& document)
        : m_origin(std::move(origin)), m_document(document)
    {
    }

    Json convert(const YAML::Node& node, const std::string& key, int depth)
    {
        if (depth > maxValueDepth || ++m_values > maxYamlValues)
            refuse(node, "too many or too deeply nested values; do its aliases loop?");
        if (node.IsScalar()) {
            m_document.sources[key].text = node.Scalar();
            const bool plain = node.Tag() != "!" && node.Tag() != "tag:yaml.org,2002:str";
            return plain ? plainScalar(node.Scalar()) : Json(node.Scalar());
        }
        if (node.IsSequence()) {
            Json items = Json::array();
            for (const YAML::Node& item : node)
                items.push_back(convert(item, key + "." + std::to_string(items.size()), depth + 1));
            return items;
        }
        return node.IsMap() ? convertMap(node, key, depth) : Json();
    }

private:
    Json convertMap(const YAML::Node& node, const std::string& parent, int depth)
    {
        Json map = Json::object();
        Json merged = Json::array();
        for (const auto& entry : node) {
            if (!entry.first.IsScalar())
                refuse(entry.first, "a key must be plain text.");
            const std::string& name = entry.first.Scalar();
            if (name == "<<" && entry.first.Tag() == "?") {
                const Json value = convert(entry.second, parent + ".<<", depth + 1);
                merged = value.is_array() ? value : Json::array({value});
                continue;
            }
            if (map.contains(name))
                refuse(entry.first, "the key " + inQuotes(name) + " appears twice.");
            const std::string key = (parent.empty() ? "" : parent + ".").append(name);
            m_document.sources[key].line = entry.first.Mark().line + 1;
            map[name] = convert(entry.second, key, depth + 1);
        }
        for (const Json& source : merged) {
            if (!source.is_object())
                refuse(node, "only a mapping can be merged with '<<'.");
            for (const auto& item : source.items())
                map.emplace(item.key(), Json(item.value()));
        }
        return map;
    }

    [[noreturn]] void refuse(const YAML::Node& node, const std::string& cause) const
    {
        throw InputError(m_origin + ", line " + std::to_string(node.Mark().line + 1) + ": " +
                         cause);
    }

    std::string m_origin;
    YamlDocument& m_document;
    std::size_t m_values = 0;
};

/// Notes whether a document holds anything.
struct YamlContentFinder : YAML::EventHandler {
    using Mark = YAML::Mark;
    using Anchor = YAML::anchor_t;
    using Style = YAML::EmitterStyle::value;

    void OnDocumentStart(const Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const Mark&, Anchor) override {}
    void OnAlias(const Mark&, Anchor) override {}
    void OnScalar(const Mark&, const std::string&, Anchor, const std::string&) override
    {
        found = true;
    }
    void OnSequenceStart(const Mark&, const std::string&, Anchor, Style) override {}
    void OnSequenceEnd() override { found = true; }
    void OnMapStart(const Mark&, const std::string&, Anchor, Style) override {}
    void OnMapEnd() override { found = true; }

    bool found = false;
};

/// How many of the first few documents hold anything.
int countYamlDocuments(const std::string& text)
{
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    int count = 0;
    for (int i = 0; i < 4; ++i) {
        YamlContentFinder handler;
        if (!parser.HandleNextDocument(handler))
            break;
        count += handler.found ? 1 : 0;
    }
    return count;
}

/// yaml-cpp does not end a line at a lone carriage return.
std::string withLineFeeds(std::string text)
{
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] != '\n')
            text[i] = '\n';
    }
    return text;
}

std::string adviceFor(const std::string& text, int line)
{
    const std::vector<std::string> lines = splitAt(text, '\n');
    const auto index = static_cast<std::size_t>(line);
    return index < lines.size() && lines[index].starts_with('\t') ? " Indent with spaces, not tabs."
                                                                  : "";
}

} // namespace

YamlDocument parseYaml(const std::string& text, const std::string& origin)
{
    const std::string source = withLineFeeds(text);
    YamlDocument document;
    try {
        // YAML::LoadAll never returns on some input, such as a lone comma, so count first.
        if (countYamlDocuments(source) > 1)
            throw InputError(origin + " holds several YAML documents, separated by '---'. "
                                      "Keep one in each file.");
        document.value = YamlConverter(origin, document).convert(YAML::Load(source), "", 0);
    } catch (const YAML::Exception& error) {
        throw InputError(origin + ", line " + std::to_string(error.mark.line + 1) +
                         ": not valid YAML (" + error.msg + ")." +
                         adviceFor(source, error.mark.line));
    }
    return document;
}

YamlDocument readYamlFile(const Path& path)
{
    constexpr std::uint64_t maxBytes = 16'000'000;
    if (File::openToRead(path).size() > maxBytes)
        throw InputError(path.string() + " is larger than " + formatBytes(maxBytes) +
                         ", which is the most that a YAML file may hold.");
    return parseYaml(readTextFile(path), path);
}

} // namespace lathe
