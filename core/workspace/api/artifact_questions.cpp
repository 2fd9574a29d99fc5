#include "workspace/api/artifact_questions.h"

namespace lathe {

Json Artifact::readableValues() const
{
    Json values = sidecarValues;
    for (const char* key : {"probes", "vocabulary", "files", "tensors", "seal"}) {
        if (!isNla && values.is_object())
            values.erase(key);
    }
    return values;
}

std::vector<ValueDifference> sidecarDifferences(const Artifact& first, const Artifact& second)
{
    return differencesBetween(first.readableValues(), second.readableValues());
}

void encode(WireWriter& out, const Checks& checks)
{
    encode(out, checks.all());
}

void decode(WireReader& in, Checks& checks)
{
    std::vector<Check> all;
    decode(in, all);
    for (Check& check : all)
        checks.add(std::move(check));
}

} // namespace lathe
