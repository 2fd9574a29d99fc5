#include "runs/training_state.h"

namespace lathe {
namespace {

constexpr const char* stateFileName = "state.json";

Json validationToJson(const Validation& validation)
{
    return {{"step", validation.step},       {"score", validation.score},
            {"loss", validation.loss},       {"figures", validation.metrics},
            {"details", validation.details}, {"collapsed", validation.isCollapsed}};
}

Validation validationFromJson(const Json& json)
{
    return {json.at("step"),
            json.at("score"),
            json.at("loss"),
            json.at("figures"),
            json.value("details", Json()),
            json.value("collapsed", false)};
}

/// Why training cannot resume from that checkpoint, for the run's log; "" if it can.
std::string obstacleIn(const Checkpoints& checkpoints, std::int64_t step)
{
    checkpoints.requireKnownVersion(step);
    if (const Message damage = checkpoints.inspect(step).damage; !damage.empty())
        return "it is damaged: " + damage.english();
    const std::int64_t best = TrainingState::read(checkpoints.folderOf(step)).best.step;
    const Message damage =
        best == 0 || best == step ? Message() : checkpoints.damageToWeights(best);
    return damage.empty() ? "" : "its best weights are damaged: " + damage.english();
}

} // namespace

bool Validation::beats(const Validation& other, const TrainingOptions& options) const
{
    return other.step == 0 || options.ties == "last" || score > other.score + options.minGain ||
           (options.ties != "first" && score >= other.score && loss < other.loss);
}

Json TrainingState::toJson() const
{
    return {{"step", step},
            {"updates", updates},
            {"latest", validationToJson(latest)},
            {"best", validationToJson(best)},
            {"validations_since_best", validationsSinceBest},
            {"loss_scale", lossScale.factor},
            {"steps_at_this_scale", lossScale.goodSteps},
            {"examples", examples},
            {"seconds", seconds},
            {"setting", setting},
            {"epoch_loss", epochLoss},
            {"epoch_rows", epochRows},
            {"micro_batch", passes.microBatch},
            {"gradient_checkpointing", passes.checkpointing},
            {"given_micro_batch", givenMicroBatch}};
}

TrainingState TrainingState::fromJson(const Json& json)
{
    return {json.at("step"),
            json.at("updates"),
            validationFromJson(json.at("latest")),
            validationFromJson(json.at("best")),
            json.at("validations_since_best"),
            {json.at("loss_scale"), json.at("steps_at_this_scale")},
            json.at("examples"),
            json.at("seconds"),
            json.at("setting"),
            json.value("epoch_loss", 0.0),
            json.value("epoch_rows", std::int64_t{0}),
            {json.value("micro_batch", 0), json.value("gradient_checkpointing", false)},
            json.value("given_micro_batch", 0)};
}

void TrainingState::write(const Path& checkpoint) const
{
    writeJsonFile(checkpoint / stateFileName, toJson());
}

TrainingState TrainingState::read(const Path& checkpoint)
{
    const Json file = readJsonFile(checkpoint / stateFileName);
    try {
        return fromJson(file);
    } catch (const Json::exception& error) {
        throw damagedValue(checkpoint / stateFileName, error);
    }
}

TrainingState recoverTrainingState(const RunFolder& run)
{
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(run.checkpoints(), missing)) {
        const std::string name = entry.path().stem();
        if (entry.path().extension() != ".partial")
            continue;
        if (!name.ends_with(".removed"))
            run.log("Passed over " + name.substr(1) + ", because its save did not finish.");
        std::filesystem::remove_all(entry.path());
    }
    const Checkpoints checkpoints(run);
    const std::vector<std::int64_t> steps = checkpoints.steps();
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        const std::string obstacle = obstacleIn(checkpoints, *step);
        if (obstacle.empty())
            return TrainingState::read(checkpoints.folderOf(*step));
        run.log("Passed over " + stepName(*step) + ", because " + obstacle);
        checkpoints.setAside(*step);
    }
    if (!steps.empty())
        run.log("No checkpoint is whole, so training starts again from the first step.");
    return {};
}

void pruneCheckpoints(const RunFolder& run)
{
    const Checkpoints checkpoints(run);
    const std::vector<std::int64_t> steps = checkpoints.steps();
    std::set<std::int64_t> kept;
    for (std::size_t i = steps.size() - std::min<std::size_t>(2, steps.size()); i < steps.size();
         ++i) {
        kept.insert(steps[i]);
        try {
            kept.insert(TrainingState::read(checkpoints.folderOf(steps[i])).best.step);
        } catch (const InputError&) {
            // Nothing can resume from a damaged checkpoint, so its best step need not be kept.
        }
    }
    checkpoints.keepOnly(kept);
}

} // namespace lathe
