#include "options/sweep.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/strings.h"
#include "options/command_secrets.h"
#include <cmath>
#include <set>

namespace lathe {
namespace {

using Settings = std::vector<std::string>;

/// Splits a list of values at the commas outside brackets and quotes.
std::vector<std::string> splitValues(std::string_view text)
{
    std::vector<std::string> values(1);
    int depth = 0;
    char quote = 0;
    for (const char next : text) {
        if (quote != 0)
            quote = next == quote ? '\0' : quote;
        else if ((next == '"' || next == '\'') && (depth > 0 || trimmed(values.back()).empty()))
            quote = next;
        else
            depth += next == '[' || next == '{' ? 1 : next == ']' || next == '}' ? -1 : 0;
        if (next == ',' && quote == 0 && depth <= 0)
            values.emplace_back();
        else
            values.back() += next;
    }
    for (std::string& value : values)
        value = std::string(trimmed(value));
    return values;
}

/// The values that one option takes in a sweep: a list, or a range to sample from.
class Variation {
public:
    Variation(const Job& job, const std::string& text) : m_job(&job)
    {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos)
            throw InputError(msg("A sweep takes key=values, such as seed=1,2,3, but got %1.",
                                 inQuotes(maskedText(text))));
        m_key = trimmed(std::string_view(text).substr(0, equals));
        const OptionInfo& option = job.type().option(m_key);
        if (!job.type().has(option.key))
            throw InputError(msg("%1 has no effect on a %2 job.", m_key, job.type().name), m_key);
        m_isWhole = option.kind == OptionInfo::Kind::Integer;
        if (const Json all = job.value(option.key); option.key != m_key && all.is_object())
            m_mayBeWhole =
                parseInteger(all.value(m_key.substr(option.key.size() + 1), "")).has_value();
        const std::string values(trimmed(std::string_view(text).substr(equals + 1)));
        if ((values.starts_with("log(") || values.starts_with("uniform(")) && values.ends_with(')'))
            takeRange(values);
        else
            takeList(values);
    }

    const std::string& key() const { return m_key; }
    /// The listed values, each as "key=value". Empty for a range.
    const Settings& settings() const { return m_settings; }

    std::string draw(Random& random) const
    {
        if (!m_settings.empty())
            return m_settings[random.below(m_settings.size())];
        const double fraction = random.uniform();
        const double value = m_isLogarithmic ? m_from * std::pow(m_to / m_from, fraction)
                                             : std::lerp(m_from, m_to, fraction);
        // Rounding keeps the runs' names short. A narrow range needs more digits.
        const double narrowness = std::max(std::abs(m_from), std::abs(m_to)) / (m_to - m_from);
        const int digits = 3 + std::max(0, static_cast<int>(std::log10(narrowness)));
        const double rounded = parseNumber(formatSignificant(value, digits)).value_or(value);
        return m_key + "=" +
               (m_isWhole ? formatFixed(value, 0)
                          : formatNumber(std::clamp(rounded, m_from, m_to)));
    }

private:
    void takeRange(const std::string& text)
    {
        m_isLogarithmic = text.starts_with("log");
        const std::size_t open = text.find('(');
        const auto ends = splitValues(text.substr(open + 1, text.size() - open - 2));
        m_from = parseNumber(ends.front()).value_or(NAN);
        m_to = parseNumber(ends.back()).value_or(NAN);
        m_isWhole = m_isWhole || (m_mayBeWhole && parseInteger(ends.front()) &&
                                  parseInteger(ends.back()) && m_to - m_from > 1);
        if (ends.size() != 2 || !std::isfinite(m_to - m_from) || m_from >= m_to ||
            (m_isLogarithmic && m_from <= 0))
            throw InputError(
                m_isLogarithmic
                    ? msg("%1 has the range %2, which needs two positive numbers, the lower first.",
                          m_key, inQuotes(text))
                    : msg("%1 has the range %2, which needs two numbers, the lower first.", m_key,
                          inQuotes(text)),
                m_key);
    }

    void takeList(const std::string& text)
    {
        for (const std::string& value : splitValues(text)) {
            const std::size_t dots = value.find("..");
            const auto first = parseInteger(value.substr(0, dots));
            const auto last =
                dots == value.npos ? std::nullopt : parseInteger(value.substr(dots + 2));
            if (!first || !last) {
                add(value);
                continue;
            }
            if (*first > *last || static_cast<double>(*last) - static_cast<double>(*first) > 1e5)
                throw InputError(msg("%1 has %2, which must rise, and by 100,000 at most.", m_key,
                                     inQuotes(value)),
                                 m_key);
            for (std::int64_t rise = 0; rise <= *last - *first; ++rise)
                add(std::to_string(*first + rise));
        }
    }

    void add(const std::string& value)
    {
        if (value.empty())
            throw InputError(msg("%1 has an empty value.", m_key), m_key);
        m_settings.push_back(m_key + "=" + value);
        if (m_seen.insert(value).second)
            return;
        const std::string shown = maskedSettings(*m_job, {m_settings.back()}).front();
        throw InputError(msg("%1 has %2 twice.", m_key, inQuotes(shown.substr(m_key.size() + 1))),
                         m_key);
    }

    const Job* m_job;
    std::string m_key;
    Settings m_settings;
    std::set<std::string> m_seen;
    double m_from = 0;
    double m_to = 0;
    bool m_isLogarithmic = false;
    bool m_isWhole = false;
    bool m_mayBeWhole = false; ///< a parameter that the job gives a whole number
};

void requireFewRuns(std::size_t count)
{
    if (count > SweepRequest::mostRuns)
        throw InputError(
            msg("A sweep has at most 1,000 runs. Give fewer values, or fewer samples."));
}

std::vector<Settings> crossed(const std::vector<Settings>& runs, const Variation& variation)
{
    if (variation.settings().empty())
        throw InputError(
            msg("%1 has a range, so the sweep needs a number of samples.", variation.key()),
            variation.key());
    requireFewRuns(runs.size() * variation.settings().size());
    std::vector<Settings> all;
    all.reserve(runs.size() * variation.settings().size());
    for (const Settings& run : runs) {
        for (const std::string& setting : variation.settings())
            all.emplace_back(run).push_back(setting);
    }
    return all;
}

std::vector<Settings> sampled(std::span<const Variation> variations, const SweepRequest& request)
{
    requireFewRuns(request.samples);
    Random random{request.seed};
    std::vector<Settings> runs;
    std::set<Settings> seen;
    for (int repeats = 0; std::ssize(runs) < request.samples;) {
        Settings run(variations.size());
        std::ranges::transform(variations, run.begin(),
                               [&](const Variation& each) { return each.draw(random); });
        if (seen.insert(run).second)
            runs.push_back(run);
        else if (++repeats > 100'000)
            throw InputError(msg("These values make only %1, so there cannot be %2.",
                                 countOf(std::ssize(runs), "combination"),
                                 countOf(request.samples, "sample")));
    }
    return runs;
}

} // namespace

std::vector<Settings> sweepSettings(const Job& job, const SweepRequest& request)
{
    std::vector<Variation> variations;
    for (const std::string& text : request.variations) {
        const std::string key = variations.emplace_back(job, text).key();
        if (std::ranges::count(variations, key, &Variation::key) > 1)
            throw InputError(msg("%1 is varied twice.", key), key);
    }
    if (variations.empty())
        throw InputError(msg("A sweep needs an option to vary."));

    std::vector<Settings> runs(1);
    if (request.samples > 0) {
        const auto seeds =
            std::stable_partition(variations.begin(), variations.end(), [&](const Variation& each) {
                return each.key() != "seed" || each.settings().empty() || variations.size() == 1;
            });
        runs = sampled({variations.begin(), seeds}, request);
        variations.erase(variations.begin(), seeds);
    }
    for (const Variation& variation : variations)
        runs = crossed(runs, variation);
    return runs;
}

bool canBeHalved(const JobType& type)
{
    return type.runsUserProgram || type.has("training.learning_rate");
}

std::string briefSettings(const std::vector<std::string>& settings)
{
    std::vector<std::string> parts(settings.size());
    std::ranges::transform(settings, parts.begin(), [](const std::string& setting) {
        return setting.substr(setting.rfind('.', setting.find('=')) + 1);
    });
    return joined(parts, " ");
}

void requireUsedParameters(const Job& job, const std::vector<std::string>& settings)
{
    constexpr std::string_view section = "parameters.";
    const std::string places = dumpJson(job.givenValues());
    for (const std::string& setting : settings) {
        const std::string key = setting.substr(0, setting.find('='));
        if (!key.starts_with(section))
            continue;
        const std::string name = key.substr(section.size());
        const std::string place = "{" + name + "}";
        if (places.find(place) == std::string::npos &&
            joined(settings, " ").find(place) == std::string::npos)
            throw InputError(msg("The command has no {%1}, so every run of the sweep would be the "
                                 "same. Put it into the command, or vary something else.",
                                 name),
                             key);
    }
}

} // namespace lathe
