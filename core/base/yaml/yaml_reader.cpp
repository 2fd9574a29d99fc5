#include "base/yaml/yaml.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/size_limit.h"
#include "base/strings.h"
#include "base/yaml/yaml_scalars.h"
#include "base/yaml/yaml_tree.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <limits>
#include <sstream>
#include <unordered_set>
#include <yaml-cpp/depthguard.h>

namespace lathe {
namespace {

constexpr std::size_t maxYamlMarks = 1'000'000;

Message tooManyYamlValues()
{
    return msg("too many or too deeply nested values; do its aliases loop?");
}

class YamlConverter {
public:
    YamlConverter(Message origin, YamlSchema schema, YamlDocument& document)
        : m_origin(std::move(origin)), m_schema(schema), m_document(document)
    {
    }

    Json convert(const YAML::Node& node, const std::string& key, int depth)
    {
        m_bytes += key.size() + (node.IsScalar() ? node.Scalar().size() : 0);
        if (depth > maxValueDepth || ++m_values > maxYamlValues || m_bytes > maxYamlBytes)
            throw tooMuchYaml(m_origin, node.Mark().line);
        // PyYAML writes a class or a function as a tag on an empty value.
        if (const std::size_t python = node.Tag().find(":python/");
            m_schema == YamlSchema::PyYaml && python != std::string::npos && node.size() == 0 &&
            !node.IsSequence() && (!node.IsScalar() || node.Scalar().empty()) &&
            node.Tag().find(':', python + 1) != std::string::npos)
            return node.Tag().substr(node.Tag().find(':', python + 1) + 1);
        if (node.IsScalar()) {
            m_document.sources[key].text = node.Scalar();
            return typedScalar(node.Scalar(), node.Tag(), m_schema);
        }
        if (node.IsSequence()) {
            Json items = Json::array();
            for (const YAML::Node& item : node)
                items.push_back(convert(item, key + "." + std::to_string(items.size()), depth + 1));
            return items;
        }
        if (node.IsMap())
            return convertMap(node, key, depth);
        return m_schema == YamlSchema::Spelled ? Json("null") : Json();
    }

private:
    Json convertMap(const YAML::Node& node, const std::string& parent, int depth)
    {
        Json::object_t map;
        std::unordered_set<std::string> names; // the map's own search takes linear time
        Json merged = Json::array();
        for (const auto& entry : node) {
            if (!entry.first.IsScalar())
                refuse(entry.first, msg("a key must be plain text."));
            const std::string& name = entry.first.Scalar();
            if (name == "<<" && entry.first.Tag() == "?") {
                const Json value = convert(entry.second, parent + ".<<", depth + 1);
                merged = value.is_array() ? value : Json::array({value});
                continue;
            }
            const std::string stored =
                m_schema == YamlSchema::Spelled
                    ? typedScalar(name, entry.first.Tag(), m_schema).get<std::string>()
                    : name;
            if (!names.insert(stored).second)
                refuse(entry.first, msg("the key %1 appears twice.", inQuotes(name)));
            const std::string key = (parent.empty() ? "" : parent + ".").append(name);
            m_document.sources[key].line = entry.first.Mark().line + 1;
            map.emplace_back(stored, convert(entry.second, key, depth + 1));
        }
        for (const Json& source : merged) {
            if (!source.is_object())
                refuse(node, msg("only a mapping can be merged with '<<'."));
            for (const auto& item : source.items()) {
                if (names.insert(item.key()).second)
                    map.emplace_back(item.key(), item.value());
            }
        }
        return map;
    }

    [[noreturn]] void refuse(const YAML::Node& node, const Message& cause) const
    {
        throw InputError(msg("%1, line %2: %3", m_origin, node.Mark().line + 1, cause));
    }

    Message m_origin;
    YamlSchema m_schema;
    YamlDocument& m_document;
    std::size_t m_values = 0;
    std::size_t m_bytes = 0;
};

/// Notes whether a document holds anything, and gives up on one with too many values, whose tree
/// would take yaml-cpp 500 bytes for each.
struct YamlContentFinder : YAML::EventHandler {
    using Mark = YAML::Mark;
    using Anchor = YAML::anchor_t;
    using Style = YAML::EmitterStyle::value;

    void OnDocumentStart(const Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const Mark& mark, Anchor) override { count(mark); }
    void OnAlias(const Mark& mark, Anchor) override { count(mark); }
    void OnScalar(const Mark& mark, const std::string&, Anchor, const std::string&) override
    {
        count(mark);
        found = true;
    }
    void OnSequenceStart(const Mark& mark, const std::string&, Anchor, Style) override
    {
        count(mark);
    }
    void OnSequenceEnd() override { found = true; }
    void OnMapStart(const Mark& mark, const std::string&, Anchor, Style) override { count(mark); }
    void OnMapEnd() override { found = true; }

    void count(const Mark& mark)
    {
        if (++nodes > 2 * maxYamlValues) // keys count as nodes too
            throw tooMuchYaml(origin, mark.line);
    }

    Message origin;
    bool found = false;
    std::size_t nodes = 0;
};

/// How many of the first few documents hold anything.
int countYamlDocuments(const std::string& text, const Message& origin)
{
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    int count = 0;
    for (int i = 0; i < 4; ++i) {
        YamlContentFinder handler;
        handler.origin = origin;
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

/// Whether the text has too much YAML punctuation to parse safely. yaml-cpp buffers everything
/// inside brackets, at some 200 bytes a token, before any value can be counted.
bool hasTooManyMarks(const std::string& text)
{
    const auto countOfAny = [&](std::string_view marks) {
        return static_cast<std::size_t>(std::ranges::count_if(
            text, [&](char character) { return marks.find(character) != marks.npos; }));
    };
    return text.size() > maxYamlValues &&
           (countOfAny("[{") > maxYamlValues || countOfAny("]},:?-&*!#'\"\n") > maxYamlMarks);
}

Message adviceFor(const std::string& text, int line)
{
    std::string_view rest = text;
    for (; line > 0 && !rest.empty(); --line)
        rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    return rest.starts_with('\t') ? msg("Indent with spaces, not tabs.") : Message();
}

} // namespace

InputError tooMuchYaml(const Message& origin, int line)
{
    return InputError(msg("%1, line %2: %3", origin, line + 1, tooManyYamlValues()));
}

void withYamlTree(const std::string& text, const Message& origin,
                  const std::function<void(const YAML::Node&)>& use)
{
    requireAtMost(maxYamlBytes, text.size(), origin);
    const std::string source = withLineFeeds(text);
    if (hasTooManyMarks(source))
        throw InputError(msg("%1: %2", origin, tooManyYamlValues()));
    try {
        // YAML::LoadAll never returns on some input, such as a lone comma, so count first.
        if (countYamlDocuments(source, origin) > 1)
            throw InputError(
                msg("%1 holds several YAML documents, separated by '---'. Keep one in each file.",
                    origin));
        use(YAML::Load(source));
    } catch (const YAML::DeepRecursion& error) {
        throw tooMuchYaml(origin, error.mark.line);
    } catch (const YAML::Exception& error) {
        throw InputError(sentences(
            {msg("%1, line %2: not valid YAML (%3).", origin, error.mark.line + 1, error.msg),
             adviceFor(source, error.mark.line)}));
    }
}

YamlDocument parseYaml(const std::string& text, const MessageArgument& origin, YamlSchema schema)
{
    YamlDocument document;
    withYamlTree(text, origin.message, [&](const YAML::Node& root) {
        document.value = YamlConverter(origin.message, schema, document).convert(root, "", 0);
    });
    return document;
}

std::string readYamlText(const Path& path)
{
    requireSmallFile(path, maxYamlBytes);
    return readTextFile(path);
}

YamlDocument readYamlFile(const Path& path, YamlSchema schema)
{
    return parseYaml(readYamlText(path), path, schema);
}

} // namespace lathe
