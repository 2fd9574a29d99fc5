#include "jobs/cross_encoder/pair_model.h"

#include "options/shared_options.h"

namespace lathe {
namespace {

constexpr std::array keptColumnKeys{"data.left",          "data.right",         "data.label",
                                    "data.left_id",       "data.right_id",      "data.table_id",
                                    "data.left_table_id", "data.right_table_id"};

} // namespace

void recordColumns(ModelSidecar& sidecar, const PairColumns& columns)
{
    PairColumns described = columns;
    OptionSet set;
    describePairColumns(set, described);
    const Json values = set.values();
    for (const char* key : keptColumnKeys) {
        if (values.contains(key))
            sidecar.fingerprint[key] = values[key];
    }
    sidecar.fields = columns.fields;
    sidecar.fingerprint["data.fields"] = columns.fields; // the run has them in its data's hash
}

PairColumns trainedColumnsOf(const ModelSidecar& sidecar)
{
    PairColumns columns{.fields = sidecar.fields};
    OptionSet set;
    describePairColumns(set, columns);
    Json values = Json::object();
    for (const char* key : keptColumnKeys) {
        if (sidecar.fingerprint.contains(key))
            values[key] = checkedValue(set.info(key), sidecar.fingerprint[key], "", {});
    }
    set.assign(values);
    return columns;
}

std::vector<std::string> cutFieldsOf(const ModelSidecar& sidecar)
{
    return sidecar.version > 1 ? sidecar.fields : std::vector<std::string>();
}

std::vector<std::string> cutFieldsFor(const std::optional<ModelSidecar>& sidecar,
                                      const PairColumns& scored)
{
    if (scored.table.rules == DataRules::Version1 || (sidecar && cutFieldsOf(*sidecar).empty()))
        return {};
    return sidecar && scored.fields.empty() ? sidecar->fields : scored.fields;
}

bool joinsCodes(const std::optional<ModelSidecar>& sidecar)
{
    return sidecar && sidecar->joinsCodes();
}

std::vector<EncodedPair> encodePairProbes(Probes& probes, const ModelSidecar& sidecar,
                                          const Tokenizer& tokenizer, std::size_t maxLength)
{
    std::vector<TextPair> texts;
    for (Probe& probe : probes) {
        probe.texts = recordTexts(probe, sidecar.fields);
        texts.push_back({probe.texts[0], probe.texts[1]});
    }
    return PairTokenizer(tokenizer, {maxLength, cutFieldsOf(sidecar), sidecar.joinsCodes()})
        .encode(texts);
}

} // namespace lathe
