#include "options/job.h"

#include "base/strings.h"
#include "options/fingerprint.h"
#include "options/job_paths.h"
#include "options/named_files.h"
#include "options/scheduler_options.h"
#include "options/shared_options.h"

#include <algorithm>

namespace lathe {
namespace {

/// A program gets its words and parameters as they were typed: 1.10 is not 1.1.
Json asTyped(const OptionInfo& option, const YamlDocument& document, Json value,
             const std::string& key)
{
    if (!value.is_structured() ||
        (option.kind != OptionInfo::Kind::Command && option.kind != OptionInfo::Kind::Parameters))
        return value;
    for (const auto& item : value.items()) {
        const auto source =
            document.sources.find((key.empty() && value.is_object() ? "" : key + ".") + item.key());
        if (item.value().is_number() || item.value().is_boolean())
            item.value() =
                source == document.sources.end() ? item.value().dump() : source->second.text;
    }
    return value;
}

bool isSection(const JobType& type, const std::string& key)
{
    return key == "training" || std::ranges::any_of(type.options, [&](const OptionInfo& option) {
               return option.key.starts_with(key + ".");
           });
}

/// Every job takes the training and compute keys, so that job files can share those sections.
const OptionInfo* idleOption(const JobType& type, const std::string& key)
{
    static const std::vector<OptionInfo> shared = [] {
        std::vector<OptionInfo> all = optionsOf<TrainingOptions>();
        std::ranges::move(optionsOf<ComputeOptions>(), std::back_inserter(all));
        return all;
    }();
    const auto found = std::ranges::find(shared, key, &OptionInfo::key);
    return found == shared.end() || type.has(key) ? nullptr : &*found;
}

/// The keys of the job's NamedFiles options, without the "data." in front.
std::vector<std::string> namedFileKeys(const JobType& type)
{
    std::vector<std::string> keys;
    for (const OptionInfo& option : type.options) {
        if (option.kind == OptionInfo::Kind::NamedFiles)
            keys.push_back(option.key.substr(option.key.find('.') + 1));
    }
    return keys;
}

std::string nearestKey(const JobType& type, const std::string& key)
{
    const auto lastPart = [](const std::string& text) { return text.substr(text.rfind('.') + 1); };
    std::vector<std::string> keys;
    for (const OptionInfo& option : type.options) {
        if (lastPart(option.key) == lastPart(key))
            return option.key;
        if (lastPart(key) == "lr" && lastPart(option.key) == "learning_rate")
            return option.key;
        const bool dotted = key.find('.') != std::string::npos;
        keys.push_back(dotted ? option.key : option.key.substr(0, option.key.find('.')));
    }
    return nearest(key, keys);
}

/// `error` with the file and line of `key` in front, blaming that key.
InputError locatedIn(const YamlDocument& document, const std::string& key,
                     const std::string& origin, const InputError& error)
{
    const auto source = document.sources.find(key);
    if (source == document.sources.end() || source->second.line == 0)
        return InputError(msg("%1: %2", origin, error.message()), key);
    return InputError(msg("%1, line %2: %3", origin, source->second.line, error.message()), key);
}

} // namespace

std::string nameAfterData(const Path& file)
{
    std::string stem = (file.extension() == ".gz" ? file.stem() : file).stem();
    if (stem.size() > 6 && stem.ends_with("_TRAIN")) // as in the UCR and UEA archives
        stem.resize(stem.size() - 6);
    const std::string folder = file.parent_path().filename();
    return (lowered(stem) == "train" || lowered(stem) == "data") && !folder.empty() ? folder : stem;
}

const OptionInfo& JobType::option(const std::string& key) const
{
    const auto found = std::ranges::find(options, key, &OptionInfo::key);
    if (found != options.end())
        return *found;
    for (const OptionInfo& mapping : options) {
        if ((mapping.kind == OptionInfo::Kind::NamedFiles ||
             mapping.kind == OptionInfo::Kind::Parameters) &&
            key.starts_with(mapping.key + "."))
            return mapping;
    }
    if (const OptionInfo* idle = idleOption(*this, key))
        return *idle;
    if (isSection(*this, key))
        throw InputError(msg("%1 is a section, so it must hold keys and values.", key), key);
    throw InputError(msg("A %1 job has no key %2. Did you mean %3?", name, inQuotes(key),
                         nearestKey(*this, key)),
                     key);
}

Job Job::parse(const std::string& yaml, const std::string& origin, const Path& base)
{
    const YamlDocument document = parseYaml(yaml, origin);
    const Json& root = document.value;
    if (!root.is_object() || !root.contains("job") || !root["job"].is_string())
        throw InputError(
            msg("%1 does not say which job it is. Start it with a line such as 'job: %2'.", origin,
                jobTypes().front().name),
            "job");
    Job job;
    try {
        job.m_type = &jobType(root["job"]);
    } catch (const InputError& error) {
        throw locatedIn(document, "job", origin, error);
    }
    for (const auto& [key, value] : root.items()) {
        if (key != "job")
            job.take(document, value, key, origin, base);
    }
    if (job.m_type->has("directory") && !job.m_values.contains("directory"))
        job.set("directory", ".", base);
    return job;
}

Job Job::read(const Path& file)
{
    return parse(readYamlText(file), file, resolvePath(file, ".").parent_path());
}

void Job::take(const YamlDocument& document, const Json& value, const std::string& key,
               const std::string& origin, const Path& base)
{
    if (const auto keys = namedFileKeys(*m_type);
        key == "data" && value.is_array() && !keys.empty())
        return take(document, joinedDataSections(value, keys), key, origin, base);
    if ((value.is_object() || value.is_null()) && isSection(*m_type, key)) {
        const std::string section = key + ".";
        for (const auto& [name, inner] : value.items())
            take(document, inner, section + name, origin, base);
        return;
    }
    const auto source = document.sources.find(key);
    try {
        if (m_values.contains(key))
            throw InputError(msg("%1 is given twice.", key));
        set(key, asTyped(m_type->option(key), document, value, key), base,
            source == document.sources.end() ? "" : source->second.text);
    } catch (const InputError& error) {
        throw locatedIn(document, key, origin, error);
    }
}

Json Job::value(const std::string& key) const
{
    return m_values.contains(key) ? m_values[key] : m_type->option(key).defaultValue;
}

void Job::set(const std::string& key, const Json& value, const Path& base,
              const std::string& spelling)
{
    const OptionInfo& option = m_type->option(key);
    if (option.key != key && option.kind == OptionInfo::Kind::NamedFiles)
        m_values[option.key] = withOwnSetting(m_values.value(option.key, Json::object()),
                                              option.key, key.substr(option.key.size() + 1), value);
    else if (option.key != key)
        setParameter(key, value, spelling);
    else if (value.is_null() || value == Json("") || (value.is_structured() && value.empty()))
        m_values.erase(key);
    else if (Json checked = checkedValue(option, value, spelling, base); idleOption(*m_type, key))
        m_idleKeys.push_back(key);
    else
        m_values[key] = std::move(checked);
}

void Job::setParameter(const std::string& name, const Json& value, const std::string& spelling)
{
    const std::string& mapping = m_type->option(name).key;
    const std::string entry = name.substr(mapping.size() + 1);
    Json all = m_values.value(mapping, Json::object());
    if (value.is_null())
        all.erase(entry);
    else
        all[entry] = value.is_string() || value.is_structured()
                         ? value
                         : Json(spelling.empty() ? value.dump() : spelling);
    set(mapping, all, {});
}

void Job::apply(const std::string& setting, const Path& base)
{
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
        throw InputError(msg("--set takes key=value, such as training.epochs=3, but got %1.",
                             inQuotes(setting)));
    const std::string key(trimmed(setting.substr(0, equals)));
    const std::string text(trimmed(setting.substr(equals + 1)));
    // As YAML, the name "run #2" would lose its end, and "try: 2" would be a mapping.
    const bool quoted = text.size() > 1 && text.front() == text.back() &&
                        (text.front() == '"' || text.front() == '\'');
    const OptionInfo& option = m_type->option(key);
    const bool isLine = option.kind == OptionInfo::Kind::Command && !text.starts_with('[');
    const bool isParameter = option.key != key && option.kind == OptionInfo::Kind::Parameters;
    if ((option.isVerbatim() || isParameter || isLine) && !quoted && text != "null")
        return set(key, text, base);
    const YamlDocument document = parseYaml(text, "--set " + key);
    set(key, asTyped(option, document, document.value, ""), base, text);
}

std::string Job::toYaml(const Path& home) const
{
    Json root{{"job", m_type->name}};
    for (const OptionInfo& option : m_type->options) {
        if (!m_values.contains(option.key))
            continue;
        const Json& value = m_values[option.key];
        const Path folder = option.kind == OptionInfo::Kind::Folder ? value.get<std::string>() : "";
        root[Json::json_pointer("/" + joined(splitAt(option.key, '.'), "/"))] =
            !home.empty() && folder.parent_path() == home ? Json(folder.filename()) : value;
    }
    return dumpYaml(root);
}

PreparedJob Job::prepare(Preparation preparation, const Progress& progress) const
{
    for (const OptionInfo& option : m_type->options) {
        if (option.isRequired && !m_values.contains(option.key))
            throw InputError(msg("%1 is missing. %2", option.key, option.help), option.key);
    }
    PreparedJob prepared = m_type->prepare(withoutRemoteMarks(*this), preparation, progress);
    prepared.job.m_rules = m_rules;
    copySchedulerOptions(*this, prepared.job);
    for (const std::string& key : m_idleKeys)
        prepared.report.warnings.push_back(msg("%1 has no effect on a %2 job.", key, m_type->name));
    if (preparation == Preparation::Check) {
        prepared.fingerprint = nullptr;
        prepared.tokenizer = nullptr;
        prepared.trainedInputs = prepared.inheritedInputs = {};
        return prepared;
    }
    recordRules(prepared.fingerprint, m_rules);
    for (const OptionInfo& option : m_type->options) {
        if (option.decidesResult)
            prepared.fingerprint[option.key] = prepared.job.value(option.key);
    }
    return prepared;
}

void encode(WireWriter& out, const Job& job)
{
    encode(out, std::tie(job.m_type->name, job.m_values, job.m_rules, job.m_idleKeys));
}

void decode(WireReader& in, Job& job)
{
    std::string name;
    auto fields = std::tie(name, job.m_values, job.m_rules, job.m_idleKeys);
    decode(in, fields);
    WireReader::require(job.m_values.is_object());
    job.m_type = &jobType(name);
}

} // namespace lathe
