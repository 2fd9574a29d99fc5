#include "jobs/starting_point.h"

#include "base/hash.h"
#include "models/architectures/model_folder.h"
#include "models/sidecar/model_checks.h"

namespace lathe {

std::optional<ModelSidecar> prepareStart(const Job& resolved,
                                         const std::vector<std::string>& shaping,
                                         PreparedJob& prepared, const Progress& progress)
{
    if (resolved.value(startKey).is_null())
        return std::nullopt;
    const Path folder = resolved.value(startKey).get<std::string>();
    auto sidecar = blaming(startKey, [&] {
        return resolved.value("compute.verify") == true ? verifiedSidecar(folder, progress)
                                                        : ModelSidecar::read(folder);
    });
    if (!sidecar || sidecar->files.empty())
        throw unfitStart(msg("%1 is not a checkpoint or the output of a run", folder));
    if (sidecar->job != resolved.type().name)
        throw unfitStart(msg("they are those of a %1 job", sidecar->job));
    const auto trained = [&](const std::string& key) {
        return sidecar->fingerprint.value(key, resolved.type().option(key).defaultValue);
    };
    for (const std::string& key : shaping) {
        if (resolved.value(key) != trained(key))
            throw InputError(
                unfitStart(msg("%1 is %2, and they were trained with %3", key,
                               briefValue(resolved.value(key)), briefValue(trained(key))))
                    .message(),
                key);
    }
    prepared.parents = sidecar->lineage();
    prepared.fingerprint[startKey] = hashFile(folder / weightsFileName, progress);
    prepared.report.notes.push_back(
        msg("It starts from step %1 of the run %2, with a fresh optimiser.", sidecar->step,
            sidecar->run));
    return sidecar;
}

InputError unfitStart(const Message& cause)
{
    return InputError(
        msg("The run cannot start from the weights in %1, because %2.", startKey, cause), startKey);
}

} // namespace lathe
