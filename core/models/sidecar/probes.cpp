#include "models/sidecar/probes.h"

#include "base/random.h"
#include "base/strings.h"
#include "data/datasets/classification/example_cells.h"
#include "data/datasets/pairs/record_text.h"

#include <algorithm>
#include <array>

namespace lathe {
namespace {

constexpr std::size_t mostProbedColumns = 1000;
constexpr std::size_t probedSteps = 12;
constexpr std::size_t probedDimensions = 8;

constexpr std::array probeTexts{"Harbour Tools Ltd, 12 Mill Road", "harbour tools limited (no. 12)",
                                "Café Zoë & Söhne: 3.50 €", "東京の港で工具を買いました。 ΑΒΓ Жук"};

/// A made-up cell for one column. It avoids categories and the centre of a constant column, since
/// those are values from the user's data.
std::string probeCell(const InputColumn& input, const Features::Scale& scale, bool overTime,
                      Random& random)
{
    if (input.kind == ColumnProfile::Kind::Category)
        return "?";
    std::vector<float> values(overTime ? probedSteps : 1);
    for (float& value : values)
        value = scale.factor == 0
                    ? 0
                    : static_cast<float>(scale.centre + (2 * random.uniform() - 1) / scale.factor);
    if (input.kind == ColumnProfile::Kind::Clock || input.kind == ColumnProfile::Kind::Date) {
        const bool clock = input.kind == ColumnProfile::Kind::Clock;
        for (float& value : values) // within the range that can be written as text
            value = std::clamp(value, clock ? 0.0F : -1e5F, clock ? 86399.0F : 1e5F);
    }
    return cellOf(input, values, overTime);
}

} // namespace

Json toJson(const Probes& probes)
{
    Json list = Json::array();
    for (const Probe& probe : probes) {
        Json& entry = list.emplace_back(Json::object());
        for (const auto& [key, part] : {std::pair<const char*, Json>("values", probe.values),
                                        {"texts", probe.texts},
                                        {"ids", probe.ids},
                                        {"scores", probe.scores}}) {
            if (!part.empty())
                entry[key] = part;
        }
    }
    return list;
}

Probes probesFromJson(const Json& json)
{
    Probes probes;
    for (const Json& entry : json) {
        Probe& probe = probes.emplace_back();
        entry.at("values").get_to(probe.values);
        probe.values.resize(std::max<std::size_t>(1, probe.values.size()));
        probe.texts = entry.value("texts", probe.texts);
        probe.ids = entry.value("ids", probe.ids);
        probe.scores = entry.value("scores", probe.scores);
    }
    return probes;
}

Probes pairProbes(const std::vector<std::string>& fields, std::int64_t maxLength)
{
    const std::size_t count = std::max<std::size_t>(1, fields.size());
    Probes probes(3);
    for (std::size_t i = 0; i < 2 * count; ++i) {
        const std::size_t side = i / count;
        probes[0].values.emplace_back(probeTexts[side]);
        probes[1].values.emplace_back(i % count == 1 && side == 1 ? "" : probeTexts[2 + side]);
        probes[2].values.emplace_back(i == 0 ? "" : "x");
    }

    // The third probe is long enough to be truncated, up to a cap that keeps checkpoints fast.
    for (std::int64_t word = 0; word < std::min<std::int64_t>(maxLength, 256); ++word)
        probes[2].values[0] += std::to_string(word % 10) + " ";
    return probes;
}

Probes rowProbes(const ExampleSchema& schema, const Features& features)
{
    Random random{0};
    Probes probes(3);
    for (Probe& probe : probes) {
        for (std::size_t i = 0; i < std::min(schema.inputs.size(), mostProbedColumns); ++i) {
            const InputColumn& input = schema.inputs[i];
            const bool overTime = schema.windows || input.kind == ColumnProfile::Kind::Series;
            probe.values.push_back(probeCell(input, features.channels[i % features.channels.size()],
                                             overTime, random));
        }
    }
    return probes;
}

Probes sentenceProbes()
{
    Probes probes(probeTexts.size());
    std::ranges::transform(probeTexts, probes.begin(),
                           [](const char* text) { return Probe{{text}}; });
    return probes;
}

std::vector<std::string> recordTexts(const Probe& probe, const std::vector<std::string>& fields)
{
    if (probe.values.size() != 2 * std::max<std::size_t>(1, fields.size()))
        throw InputError(
            msg("The probes do not fit the fields, of which there are now %1.", fields.size()));
    const auto middle = probe.values.begin() + std::ssize(probe.values) / 2;
    return {recordText(fields, {probe.values.begin(), middle}),
            recordText(fields, {middle, probe.values.end()})};
}

Probes answeredBy(const Tokenizer& tokenizer, Probes probes)
{
    for (Probe& probe : probes)
        probe.ids = tokenizer.encode(probe.values.front());
    return probes;
}

Probes answeredBy(const MergeBase& base, const CompiledTable& table, Probes probes)
{
    std::vector<float> vector(table.dim());
    for (Probe& probe : probes) {
        const TokenizedSentence sentence = base.tokenize(probe.values.front(), std::nullopt);
        table.embed(sentence, vector);
        probe.ids = table.merge(sentence);
        probe.scores.assign(vector.data(),
                            vector.data() + std::min(vector.size(), probedDimensions));
    }
    return probes;
}

} // namespace lathe
