#include "jobs/classifier/classifier_model.h"

#include "models/architectures/model_folder.h"
#include "models/sidecar/model_kind.h"

#include <algorithm>

namespace lathe {
namespace {

/// The format version of config.json. Version 2 adds each column's number and date format, date
/// inputs, categories that ignore case, the rocket and the CNN's stem.
constexpr int classifierVersion = 2;
constexpr std::array inputKindNames{"number", "category", "series", "date", "clock"};
constexpr std::array decimalMarkNames{"auto", "point", "comma"};
constexpr std::array dateOrderNames{"auto", "dmy", "mdy"};

template <typename Enum, std::size_t Count>
Enum enumNamed(const std::array<const char*, Count>& names, const std::string& name)
{
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
        throw InputError(msg("one of its inputs cannot be read."));
    return static_cast<Enum>(found - names.begin());
}

Json spellingToJson(const Spelling& spelling)
{
    return {{"decimal", decimalMarkNames[static_cast<std::size_t>(spelling.mark)]},
            {"date_order", dateOrderNames[static_cast<std::size_t>(spelling.order)]},
            {"currency", spelling.currency}};
}

Spelling spellingFromJson(const Json& json)
{
    return {enumNamed<DecimalMark>(decimalMarkNames, json.at("decimal")),
            enumNamed<DateOrder>(dateOrderNames, json.at("date_order")), json.at("currency")};
}

Json schemaToJson(const ExampleSchema& schema)
{
    Json inputs = Json::array();
    for (const InputColumn& input : schema.inputs)
        inputs.push_back({{"column", input.position},
                          {"kind", inputKindNames[static_cast<std::size_t>(input.kind)]},
                          {"categories", input.categories},
                          {"rare_share", input.rareFraction},
                          {"spelling", spellingToJson(input.spelling)}});
    const WindowCut cut = schema.windows.value_or(WindowCut());
    return {
        {"columns", schema.columns},
        {"named", schema.named},
        {"label", valueOrNull(schema.label)},
        {"group", valueOrNull(schema.group)},
        {"time", valueOrNull(schema.time)},
        {"time_spelling", spellingToJson(schema.timeSpelling)},
        {"windows", schema.windows
                        ? Json{{"rows", cut.rows}, {"stride", cut.stride}, {"max_gap", cut.maxGap}}
                        : Json()},
        {"inputs", inputs}};
}

ExampleSchema schemaFromJson(const Json& json, DataRules rules)
{
    ExampleSchema schema{json.at("columns"), json.at("named")};
    schema.rules = rules;
    if (rules == DataRules::Current)
        schema.timeSpelling = spellingFromJson(json.at("time_spelling"));
    const auto position = [&](const Json& value) {
        if (value.get<std::size_t>() >= schema.columns.size())
            throw InputError(msg("it names a column that it does not list."));
        return value.get<std::size_t>();
    };
    for (const auto& [key, role] :
         {std::pair("label", &schema.label), {"group", &schema.group}, {"time", &schema.time}}) {
        if (!json.at(key).is_null())
            *role = position(json.at(key));
    }
    if (const Json& cut = json.at("windows"); !cut.is_null())
        schema.windows = {cut.at("rows"), cut.at("stride"), cut.at("max_gap")};
    for (const Json& input : json.at("inputs")) {
        InputColumn& added = schema.inputs.emplace_back();
        added.position = position(input.at("column"));
        added.kind = enumNamed<ColumnProfile::Kind>(inputKindNames, input.at("kind"));
        input.at("categories").get_to(added.categories);
        if (rules == DataRules::Current) {
            added.rareFraction = input.at("rare_share");
            added.spelling = spellingFromJson(input.at("spelling"));
        } else if (added.categories.size() == maxCategories) {
            added.rareFraction = 1; // any number of values may have been rare
        }
        if (!std::ranges::is_sorted(added.categories) || added.position == schema.label ||
            (schema.time && !schema.windows))
            throw InputError(msg("one of its inputs cannot be read."));
    }
    return schema;
}

Json scalesToJson(const std::vector<Features::Scale>& scales)
{
    Json list = Json::array();
    for (const Features::Scale& scale : scales)
        list.push_back({{"centre", scale.centre},
                        {"factor", scale.factor},
                        {"least", scale.least},
                        {"most", scale.most}});
    return list;
}

std::vector<Features::Scale> scalesFromJson(const Json& list, std::size_t count)
{
    std::vector<Features::Scale> scales;
    for (const Json& scale : list)
        scales.push_back(
            {scale.at("centre"), scale.at("factor"), scale.at("least"), scale.at("most")});
    if (scales.size() != count)
        throw InputError(msg("its statistics do not fit its columns."));
    return scales;
}

ClassifierModel modelFromJson(const Json& file)
{
    // One part at a time: GCC 12 frees a nested aggregate twice when a later initialiser throws.
    ClassifierModel model;
    model.network = {file.at("architecture"), file.at("hidden"), file.at("kernel_size"),
                     file.at("heads"), file.at("patch")};
    model.network.isPlainCnn = !file.value("stem", false);
    file.at("classes").get_to(model.classes);
    model.schema = schemaFromJson(file.at("data"), file.at("version") == 1 ? DataRules::Version1
                                                                           : DataRules::Current);
    const Json& stored = file.at("features");
    Features& features =
        model.features = {stored.at("scaling"), stored.at("row_is_series"), stored.at("summarises"),
                          stored.at("bins"), stored.at("shapes")};
    if (features.bins > maxBins || (features.shapes && features.rowIsSeries))
        throw InputError(msg("its features do not go together."));
    const std::size_t width = features.width(model.schema);
    features.channels = scalesFromJson(stored.at("channels"),
                                       features.rowIsSeries ? 1 : model.schema.inputs.size());
    features.summaries = scalesFromJson(stored.at("summaries"), features.summarises ? width : 0);
    model.network.inputs = static_cast<std::int64_t>(width);
    model.network.classes = std::ssize(model.classes);
    model.network.requireValid();
    return model;
}

} // namespace

ClassifierModel ClassifierModel::read(const Path& folder)
{
    const Path path = folder / "config.json";
    const Json file = readJsonFile(path);
    requireVersion(file, classifierVersion, path);
    ClassifierModel model;
    try {
        model = modelFromJson(file);
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    } catch (const InputError& error) {
        throw InputError(msg("%1 is damaged: %2", path, error.message()));
    }
    const SafetensorsFile weights(folder / weightsFileName);
    for (const NetworkShape::Weight& weight : model.network.weights()) {
        const auto found = std::ranges::find(weights.tensors(), weight.name, &TensorInfo::name);
        if (found == weights.tensors().end() || found->shape != weight.shape ||
            found->type != "F32")
            throw InputError(msg("%1 has no %2 of the shape %3 in F32, which config.json asks for.",
                                 weights.path(), weight.name, formatShape(weight.shape)));
    }
    return model;
}

bool ClassifierModel::hasStem(const Path& folder)
{
    const Json file = readJsonIfWhole(folder / "config.json");
    return file.contains("stem") && file["stem"] == true;
}

void ClassifierModel::write(const Path& folder) const
{
    const int version = schema.rules == DataRules::Version1 ? 1 : classifierVersion;
    writeJsonFile(folder / "config.json", {{"version", version},
                                           {"model_type", classifierModelType},
                                           {"architecture", network.architecture},
                                           {"hidden", network.hidden},
                                           {"kernel_size", network.kernelSize},
                                           {"heads", network.heads},
                                           {"patch", network.patch},
                                           {"stem", network.hasStem()},
                                           {"classes", classes},
                                           {"data", schemaToJson(schema)},
                                           {"features",
                                            {{"scaling", features.scaling},
                                             {"row_is_series", features.rowIsSeries},
                                             {"summarises", features.summarises},
                                             {"bins", features.bins},
                                             {"shapes", features.shapes},
                                             {"channels", scalesToJson(features.channels)},
                                             {"summaries", scalesToJson(features.summaries)}}}});
}

} // namespace lathe
