#include "models/sidecar/model_checks.h"

#include "base/strings.h"
#include "models/architectures/model_folder.h"
#include "models/weights/tensor_set.h"
#include "system/file_manifest.h"

#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

/// The tolerance for probe scores. Other CPUs and GPUs differ by about a hundredth of it.
constexpr double scoreTolerance = 1e-3;

Message changedWeights(const Path& file, const ModelSidecar& sidecar, const Progress& progress)
{
    const TensorSet weights(file);
    std::vector<std::string> changed;
    for (const auto& [name, hash] : sidecar.tensors) {
        const auto tensor = weights.find(name);
        if (!tensor || !weights.hash(*tensor, progress).starts_with(hash))
            changed.push_back(name);
    }
    if (changed.empty())
        return msg("The weights' values are as they were.");
    return changed.size() == 1 ? msg("The weight %1 differs.", changed[0])
                               : msg("The weights %1 differ.", quotedList(changed));
}

/// A sentence on what changed in a weights or tokenizer file. Empty for any other file.
Message changeInFile(const Path& file, const ModelSidecar& sidecar, const Progress& progress)
{
    try {
        if (file.filename() == weightsFileName)
            return changedWeights(file, sidecar, progress);
        if (!sidecar.vocabulary ||
            std::ranges::count(tokenizerFiles(file.parent_path()), file) == 0)
            return {};
        const Message change = sidecar.vocabulary->changeIn(Tokenizer::load(file.parent_path()));
        return change.empty() ? msg("The vocabulary's entries are as they were.") : change;
    } catch (const InputError& error) {
        return error.message();
    }
}

void checkHashes(const Path& folder, const ModelSidecar& sidecar, Checks& checks,
                 const Progress& progress)
{
    const std::size_t before = checks.all().size();
    FileManifest manifest;
    for (const auto& [name, hash] : sidecar.files)
        manifest.push_back({name, hash});
    verifyManifest(folder, manifest, {{}, progress.stopRequested},
                   [&](const FileMismatch& mismatch) {
                       const Path& file = mismatch.file;
                       const bool isMissing = mismatch.cause == FileMismatch::Cause::Unreadable;
                       if (isMissing && std::filesystem::is_regular_file(file))
                           throw InputError(mismatch.error);
                       checks.add({checkNames::files, Check::Outcome::Failed,
                                   isMissing ? msg("%1 is missing.", file)
                                             : sentences({msg("%1 has changed.", file),
                                                          changeInFile(file, sidecar, progress)}),
                                   mismatch.recorded, mismatch.found});
                   });
    for (const Path& file : sidecar.vocabulary ? tokenizerFiles(folder) : std::vector<Path>()) {
        if (!sidecar.files.contains(file.filename()))
            checks.fail(checkNames::files,
                        msg("%1 was added, and is now read as the tokenizer.", file));
    }
    for (const std::string& key : sidecar.editedKeys) {
        if (key != "threshold" && (key != "input" || sidecar.kind() != KindOfModel::Encoder))
            checks.fail(checkNames::files,
                        msg("%1 in %2 was edited.", inQuotes(key), folder / sidecarFileName));
    }
    if (checks.all().size() == before)
        checks.add({checkNames::files,
                    Check::Outcome::Passed,
                    {},
                    sidecar.files.size(),
                    sidecar.files.size()});
}

void checkTemplate(const ModelSidecar& sidecar, Checks& checks)
{
    constexpr const char* name = checkNames::recordTemplate;
    const Message subject = msg("The record template has changed");
    ModelSidecar trained;
    const Json fields = sidecar.fingerprint.value("data.fields", Json());
    if (fields.is_array() && std::ranges::all_of(fields, &Json::is_string))
        fields.get_to(trained.fields);
    const std::string stored = trained.templateOfFields();
    const std::string live =
        sidecar.recordTemplate == stored ? sidecar.templateOfFields() : sidecar.recordTemplate;
    const auto drifted = std::ranges::find_if(sidecar.probes, [&](const Probe& probe) {
        return stored == live && recordTexts(probe, sidecar.fields) != probe.texts;
    });
    const Json length = sidecar.fingerprint.value("model.max_length", Json());
    if (drifted != sidecar.probes.end())
        checks.expect(name, subject, drifted->texts, recordTexts(*drifted, sidecar.fields));
    else if (stored == live && length != sidecar.maxLength)
        checks.expect(name, msg("The longest pair, input.max_length, has changed"), length,
                      sidecar.maxLength);
    else
        checks.expect(name, subject, stored, live);
}

void checkThreshold(const ModelSidecar& sidecar, Checks& checks)
{
    const Json trained = sidecar.validation.value("threshold", Json(0.5));
    if (trained == sidecar.threshold && std::ranges::count(sidecar.editedKeys, "threshold") > 0)
        checks.fail(checkNames::threshold, msg("The threshold was edited."));
    else
        checks.expect(checkNames::threshold, msg("The threshold has changed"), trained,
                      sidecar.threshold);
}

Probes liveProbes(const Path& folder, const ModelSidecar& sidecar, const Prober& network)
{
    if (!sidecar.kind())
        return answeredBy(Tokenizer::load(folder), sidecar.probes);
    if (sidecar.kind() != KindOfModel::Merges)
        return network(folder);
    const MergeModel model(folder);
    return answeredBy(model.base, model.table, sidecar.probes);
}

/// Compares the probes' token ids. A failure shows them from the first difference on, so that a
/// long list does not hide it.
void checkIds(const Probes& stored, const Probes& live, Checks& checks)
{
    for (std::size_t i = 0; i < stored.size(); ++i) {
        const TokenIds& was = stored[i].ids;
        const TokenIds& is = live.at(i).ids;
        if (was == is)
            continue;
        const auto at =
            std::mismatch(was.begin(), was.end(), is.begin(), is.end()).first - was.begin();
        const auto part = [at](const TokenIds& ids) {
            return TokenIds(ids.begin() + at, ids.begin() + std::min(at + 6, std::ssize(ids)));
        };
        checks.expect(checkNames::tokenIds,
                      msg("The token ids of probe %1 differ from position %2 on", i + 1, at),
                      part(was), part(is));
        return;
    }
    checks.expect(checkNames::tokenIds, {}, stored.front().ids, live.front().ids);
}

void checkScores(const Probes& stored, const Probes& live, Checks& checks)
{
    const auto near = [](double was, double is) {
        return std::abs(was - is) <= scoreTolerance * std::max(1.0, std::abs(was));
    };
    for (std::size_t i = 0; i < stored.size(); ++i) {
        if (!std::ranges::equal(stored[i].scores, live.at(i).scores, near)) {
            checks.expect(checkNames::scores, msg("The scores of probe %1 have drifted", i + 1),
                          stored[i].scores, live[i].scores);
            return;
        }
    }
    checks.add({checkNames::scores,
                Check::Outcome::Passed,
                {},
                stored.front().scores,
                live.front().scores});
}

/// Describes a probe sentence that the two tokenizers encode differently, if there is one. With the
/// same vocabulary, they may still treat case, accents or spaces differently.
Message changeInIds(const Tokenizer& own, const Tokenizer& other)
{
    const Probes probes = answeredBy(own, sentenceProbes());
    const auto differs = std::ranges::find_if(
        probes, [&](const Probe& probe) { return other.encode(probe.values[0]) != probe.ids; });
    if (differs == probes.end())
        return {};
    return msg("It has the same vocabulary, but gives other ids for %1.",
               inQuotes(differs->values[0]));
}

} // namespace

void checkModelFiles(const Path& folder, const ModelSidecar& sidecar, Checks& checks,
                     const Progress& progress)
{
    if (sidecar.files.empty() && sidecar.editedKeys.empty())
        return checks.skip(checkNames::files, msg("%1 has no hashes and no probes to check.",
                                                  folder / sidecarFileName));
    checkHashes(folder, sidecar, checks, progress);
    if (sidecar.kind() != KindOfModel::Encoder)
        return;
    try {
        checkTemplate(sidecar, checks);
    } catch (const InputError& error) {
        checks.fail(checkNames::recordTemplate, error.message());
    }
    checkThreshold(sidecar, checks);
}

void checkProbes(const Path& folder, const ModelSidecar& sidecar, const Prober& network,
                 Checks& checks)
{
    if (sidecar.probes.empty())
        return;
    const bool hasIds = sidecar.vocabulary.has_value();
    try {
        const Probes live = liveProbes(folder, sidecar, network);
        if (hasIds)
            checkIds(sidecar.probes, live, checks);
        if (!sidecar.probes.front().scores.empty())
            checkScores(sidecar.probes, live, checks);
    } catch (const Error& error) {
        checks.fail(checkNames::scores, msg("The probes cannot be scored. %1", error.message()));
    }
}

void checkOtherTokenizer(const Path& folder, const Path& tokenizer, Checks& checks)
{
    const auto digest = ModelSidecar::read(folder).value_or(ModelSidecar()).vocabulary;
    if (!digest)
        return checks.skip(checkNames::otherTokenizer,
                           msg("This model has no tokenizer to compare with."));
    const Tokenizer other = Tokenizer::load(tokenizer);
    Message change = digest->changeIn(other);
    if (change.empty())
        change = changeInIds(Tokenizer::load(folder), other);
    checks.add({checkNames::otherTokenizer,
                change.empty() ? Check::Outcome::Passed : Check::Outcome::Failed,
                change.empty() ? Message() : msg("%1 is not the model's. %2", tokenizer, change)});
}

void requireNoDrift(const Path& folder, const Checks& checks)
{
    checks.requirePassed(msg("%1 is not the model that its sidecar describes.", folder),
                         msg("To use it anyway, set compute.verify to false."));
}

std::optional<ModelSidecar> verifiedSidecar(const Path& folder, const Progress& progress)
{
    auto sidecar = ModelSidecar::read(folder);
    Checks checks;
    if (sidecar)
        checkModelFiles(folder, *sidecar, checks, progress);
    requireNoDrift(folder, checks);
    return sidecar;
}

void requireSameAnswers(const Path& folder, const Prober& network)
{
    Checks checks;
    if (const auto sidecar = ModelSidecar::read(folder))
        checkProbes(folder, *sidecar, network, checks);
    requireNoDrift(folder, checks);
}

} // namespace lathe
