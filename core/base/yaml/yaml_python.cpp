#include "base/yaml/yaml_python.h"

#include "base/strings.h"
#include "base/yaml/yaml_arrays.h"
#include "base/yaml/yaml_scalars.h"
#include "base/yaml/yaml_tree.h"

#include <yaml-cpp/yaml.h>

#include <unordered_map>

namespace lathe {
namespace {

constexpr std::size_t longestObjectText = 200;

/// yaml-cpp misreads the indentation of "- !!binary |", so each such block becomes one quoted line.
/// Blank lines keep the later lines' numbers.
std::string withBinaryOnOneLine(const std::string& text)
{
    std::vector<std::string> lines =
        splitAt(replaced(replaced(text, "\r\n", "\n"), "\r", "\n"), '\n');
    const auto indentOf = [](const std::string& line) { return line.find_first_not_of(' '); };
    for (std::size_t head = 0; head + 1 < lines.size(); ++head) {
        if (!lines[head].ends_with(" !!binary |"))
            continue;
        const std::size_t indent = indentOf(lines[head + 1]);
        if (indent == std::string::npos || indent <= indentOf(lines[head]))
            continue;
        lines[head].back() = '"';
        for (std::size_t next = head + 1; next < lines.size() && indentOf(lines[next]) == indent;
             ++next)
            lines[head] += std::exchange(lines[next], {}).substr(indent);
        lines[head] += '"';
    }
    return joined(lines, "\n");
}

/// A value as Python would print it, but without quotes around strings.
std::string pythonText(const Json& value)
{
    if (value.is_string())
        return value;
    if (!value.is_array())
        return dumpYamlInline(withoutBytes(value));
    std::vector<std::string> items(value.size());
    std::transform(value.begin(), value.end(), items.begin(), pythonText);
    return "(" + joined(items, ", ") + ")";
}

/// Builds a Json object without Json's linear search for each key. A repeated key keeps its first
/// position.
class PythonMapping {
public:
    void set(const Json& key, Json value, bool replaces = true)
    {
        const auto [place, isNew] = m_places.try_emplace(pythonText(key), m_members.size());
        if (isNew)
            m_members.emplace_back(place->first, std::move(value));
        else if (replaces)
            m_members.data()[place->second].second = std::move(value);
    }

    Json take() { return std::move(m_members); }

private:
    Json::object_t m_members;
    std::unordered_map<std::string, std::size_t> m_places;
};

Json mappingOfPairs(const Json& pairs)
{
    PythonMapping mapping;
    for (const Json& pair : pairs) {
        if (pair.is_array() && pair.size() == 2)
            mapping.set(pair[0], pair[1]);
    }
    return mapping.take();
}

/// An instance's public fields, with its class under Hydra's key for it.
Json pythonInstance(const std::string& name, const Json& fields)
{
    for (const char* content : {"_content", "_val"}) { // where OmegaConf nodes keep values
        if (name.starts_with("omegaconf.") && fields.contains(content))
            return fields[content];
    }
    if (!fields.is_object() || fields.empty())
        return name;
    if (name.ends_with("Namespace"))
        return fields;
    Json::object_t shown{{"_target_", name}};
    for (const auto& [key, value] : fields.items()) {
        if (!key.starts_with('_'))
            shown.emplace_back(key, value);
    }
    return shown;
}

/// A plain value for the object that the Python callable `name` would have made. `stored` is its
/// list of arguments, or a mapping that holds them.
Json pythonCall(const std::string& name, const Json& stored)
{
    const auto part = [&](const char* key) { return stored.contains(key) ? stored[key] : Json(); };
    const Json arguments = stored.is_array() ? stored : part("args");
    Json first = arguments.is_array() && !arguments.empty() ? arguments[0] : Json();
    const Json state = part("state");
    if (name == "numpy.dtype" && first.is_string())
        return (state.is_array() && state.size() > 1 && state[1] == ">" ? ">" : "<") +
               first.get<std::string>();
    if (name.ends_with("multiarray.scalar"))
        return numpyScalar(arguments);
    if (name.ends_with("multiarray._reconstruct"))
        return numpyArray(state);
    if (name.starts_with("torch._utils._rebuild_tensor"))
        return torchTensor(arguments);
    if (name == "torch.storage._load_from_bytes" ||
        name.starts_with("torch._utils._rebuild_parameter") || name == "torch.Size" ||
        name.ends_with(".frozenset"))
        return first;
    if (name.starts_with("pathlib.") && arguments.is_array()) {
        Path path;
        for (const Json& piece : arguments)
            path /= pythonText(piece);
        return path.string();
    }
    for (const char* items : {"dictitems", "listitems"}) {
        if (stored.contains(items))
            return stored[items];
    }
    if (name.ends_with(".OrderedDict"))
        return mappingOfPairs(first);
    if (state.is_object() && arguments.empty())
        return pythonInstance(name, state);
    const std::string text = name + pythonText(!state.is_null() ? Json::array({arguments, state})
                                               : arguments.is_null() ? Json::array()
                                                                     : arguments);
    return text.size() > longestObjectText ? text.substr(0, longestObjectText) + "…" : text;
}

class PythonYamlConverter {
public:
    explicit PythonYamlConverter(Message origin) : m_origin(std::move(origin)) {}

    Json convert(const YAML::Node& node)
    {
        m_bytes += node.IsScalar() ? node.Scalar().size() : 0;
        if (std::ssize(m_open) > maxValueDepth || ++m_values > maxYamlValues ||
            m_bytes > maxYamlBytes)
            throw tooMuchYaml(m_origin, node.Mark().line);
        // An object may refer to one that holds it, as OmegaConf's refer to their parents.
        if (std::ranges::any_of(m_open, [&](const YAML::Node& outer) { return outer.is(node); }))
            return "…";
        m_open.push_back(node);
        Json value = untagged(node);
        m_open.pop_back();
        return tagged(node.Tag(), std::move(value));
    }

private:
    Json untagged(const YAML::Node& node)
    {
        if (node.IsScalar() && node.Tag().ends_with(":binary"))
            return Json::binary(YAML::DecodeBase64(node.Scalar()));
        if (node.IsScalar())
            return typedScalar(node.Scalar(), node.Tag(), YamlSchema::PyYaml);
        if (node.IsMap())
            return mapping(node);
        Json items = node.IsSequence() ? Json::array() : Json();
        for (const YAML::Node& item : node)
            items.push_back(convert(item));
        return items;
    }

    Json mapping(const YAML::Node& node)
    {
        PythonMapping members;
        for (const auto& entry : node) {
            const YAML::Node& key = entry.first;
            Json value = convert(entry.second);
            if (!key.IsScalar() || key.Scalar() != "<<" || key.Tag() != "?") {
                m_bytes += key.IsScalar() ? key.Scalar().size() : 0;
                const bool isText = key.IsScalar() && key.Tag().size() <= 1;
                members.set(isText ? Json(key.Scalar()) : convert(key), std::move(value));
                continue;
            }
            for (const Json& merged : value.is_array() ? value : Json::array({value})) {
                for (const auto& item : merged.items())
                    members.set(item.key(), item.value(), false);
            }
        }
        return members.take();
    }

    static Json tagged(const std::string& tag, Json value)
    {
        if (tag.ends_with(":set") && value.is_object()) {
            std::vector<std::string> members;
            for (const auto& item : value.items())
                members.push_back(item.key());
            return members;
        }
        const std::size_t python = tag.find(":python/");
        const std::size_t colon = python == tag.npos ? python : tag.find(':', python + 1);
        if (colon == tag.npos)
            return value;
        const std::string kind = tag.substr(python + 1, colon - python - 1);
        const std::string name = tag.substr(colon + 1);
        return kind == "python/object/apply" || kind == "python/object/new"
                   ? pythonCall(name, value)
                   : pythonInstance(name, value);
    }

    Message m_origin;
    std::vector<YAML::Node> m_open; ///< the node being converted and its ancestors
    std::size_t m_values = 0;
    std::size_t m_bytes = 0;
};

} // namespace

Json readPythonYaml(const Path& path)
{
    Json value;
    const Message origin = verbatim(path.native());
    withYamlTree(withBinaryOnOneLine(readYamlText(path)), origin, [&](const YAML::Node& root) {
        value = PythonYamlConverter(origin).convert(root);
    });
    return withoutBytes(std::move(value));
}

} // namespace lathe
