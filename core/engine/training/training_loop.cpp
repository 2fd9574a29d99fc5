#include "engine/training/training_loop.h"

#include "base/numbers.h"
#include "base/random.h"
#include "engine/engine.h"
#include "engine/out_of_memory.h"
#include "models/architectures/model_folder.h"
#include "models/sidecar/model_checks.h"

#include <numeric>

namespace lathe {
namespace {

constexpr const char* optimizerFileName = "optimizer.safetensors";
constexpr std::int64_t stepsBetweenScaleRises = 2000;

} // namespace

TrainingLoop::TrainingLoop(RunContext& run, Trainer& trainer, const Runtime& runtime,
                           const TrainingOptions& options, const ComputeOptions& compute,
                           std::int64_t seed)
    : m_run(run), m_trainer(trainer), m_runtime(runtime), m_options(options), m_compute(compute),
      m_seed(seed), m_plan(options, trainer.trainingRows(), seed), m_ranks(runtime.ranks),
      m_gradients(trainer.weights(), trainer.sparseRule().weight, m_ranks),
      m_optimizer(trainer.weights(), options, trainer.sparseRule()),
      m_average(trainer.weights(), trainer.averagedFraction()), m_checkpoints(run.folder()),
      m_collapse(std::max(m_plan.warmupSteps(), m_plan.totalSteps() / 20))
{
    restore();
}

RunState TrainingLoop::run()
{
    bool stopping = stopsNow();
    while (!isComplete() && !stopping) {
        takeStep();
        stopping = concludeStep();
    }
    if (isComplete())
        finish();
    if (const std::uint64_t peak = m_runtime.peakGpuBytes(); peak > 0)
        m_run.log("Tensors took at most " + std::to_string(peak / 1'000'000) + " MB of the GPU.");
    m_ranks.leave();
    return isComplete() ? RunState::Finished : RunState::Stopped;
}

bool TrainingLoop::concludeStep()
{
    const std::int64_t step = m_state.step;
    if (const MetricValues more = m_trainer.afterStep(step); !more.empty())
        record(more);
    m_average.update(step, m_plan.validatesAfter(step));
    const bool improved = m_plan.validatesAfter(step) && validate();
    showWarning(m_collapse.warning());
    if (m_run.isHalving() && m_plan.validatesAfter(step) && !isComplete()) {
        showBest();
        m_run.compareWithSweep();
    }
    const bool due = m_options.checkpointEvery > 0 && step % m_options.checkpointEvery == 0;
    const bool stopping = stopsNow();
    if (m_ranks.isRankZero() && (improved || due || stopping || isComplete()))
        saveCheckpoint();
    return stopping;
}

bool TrainingLoop::stopsNow() const
{
    return m_ranks.any(m_run.stopsAfter(m_state.step));
}

void TrainingLoop::followRankZero()
{
    if (m_ranks.count() > 1)
        m_state = TrainingState::fromJson(m_ranks.fromRankZero(m_state.toJson()));
}

void TrainingLoop::copyFromRankZero(const NamedTensors& tensors) const
{
    for (const auto& [name, tensor] : tensors)
        m_ranks.copyFromRankZero(tensor);
}

void TrainingLoop::record(const MetricValues& values)
{
    if (m_events)
        m_events->add(m_state.step, values);
}

PassOptions TrainingLoop::planPasses() const
{
    const MemoryEstimate& estimate = m_run.prepared().memory;
    if (!estimate)
        return {m_compute.microBatch > 0 ? std::min(m_compute.microBatch, m_options.batchSize)
                                         : m_options.batchSize};
    const Gpu* gpu = m_runtime.gpu ? &*m_runtime.gpu : nullptr;
    const PassOptions own =
        MemoryPlan::make(estimate, m_compute,
                         TrainingDevice::of(m_compute, gpu, m_ranks.count(), m_runtime.sharers))
            .passes;
    return {m_ranks.least(own.microBatch), m_ranks.any(own.checkpointing)};
}

void TrainingLoop::restore()
{
    const PassOptions planned = planPasses();
    if (m_ranks.isRankZero())
        restoreFiles(planned);
    followRankZero();
    m_trainer.setCheckpointing(m_state.passes.checkpointing);
    copyFromRankZero(m_trainer.weights());
    if (m_state.step > 0)
        copyFromRankZero(carriedTensors());
    m_trainer.startFrom(m_state.step);
    m_run.progress().step = m_state.step;
    showBest();
}

void TrainingLoop::restoreFiles(const PassOptions& planned)
{
    m_state = recoverTrainingState(m_run.folder());
    m_events.emplace(m_run.folder().path(), m_state.step);
    // An exact resume needs the micro-batch that the run had, even if it had been halved.
    Json now = m_runtime.setting();
    now["micro-batch"] = planned.microBatch;
    Json before = std::exchange(m_state.setting, now);
    PassOptions& passes = m_state.passes;
    if (passes.microBatch == 0 || before != now ||
        m_state.givenMicroBatch != m_compute.microBatch) {
        if (passes.microBatch > 0)
            before["micro-batch"] = passes.microBatch;
        passes = planned;
    }
    m_state.givenMicroBatch = m_compute.microBatch;
    if (planned.checkpointing || m_compute.checkpointing == "no")
        passes.checkpointing = planned.checkpointing;

    m_run.log("Training on " + m_runtime.describe() + ": " +
              countOf(m_plan.totalSteps(), "step").english() + ", " +
              std::to_string(m_plan.stepsPerEpoch()) + " to an epoch.");
    if (m_state.step > 0) {
        const Path checkpoint = m_checkpoints.folderOf(m_state.step);
        restoreWeights(checkpoint);
        restoreTensors(checkpoint / optimizerFileName, carriedTensors());
        m_average.swap();
        m_run.log("Resumed from " + stepName(m_state.step) + m_runtime.exactness(before, now));
    } else if (!m_options.startFrom.empty()) {
        restoreWeights(m_options.startFrom);
    }
    if (m_state.passes != PassOptions{m_options.batchSize})
        m_run.log("Batches are taken in " + describePasses(m_state.passes).english() + ".");
}

void TrainingLoop::restoreWeights(const Path& model) const
{
    // The model's files were already checked against their hashes when it was chosen.
    if (m_run.job().value("compute.verify") == true)
        requireSameAnswers(model, answerProbes);
    restoreTensors(model / weightsFileName, m_trainer.weights());
}

NamedTensors TrainingLoop::carriedTensors() const
{
    NamedTensors tensors = m_trainer.carriedState();
    tensors.insert(m_optimizer.moments().begin(), m_optimizer.moments().end());
    tensors.insert(m_average.others().begin(), m_average.others().end());
    return tensors;
}

bool TrainingLoop::isComplete() const
{
    return m_state.step >= m_plan.totalSteps() ||
           (m_options.patience > 0 && m_state.validationsSinceBest >= m_options.patience);
}

void TrainingLoop::takeStep()
{
    const Stopwatch stopwatch;
    const std::int64_t step = ++m_state.step;
    const std::vector<std::size_t> rows = m_plan.rowsOf(step);
    const double scale = m_runtime.precision == at::kHalf ? m_state.lossScale.factor : 1;
    const std::vector<double> classWeights = m_trainer.weightsByClass(rows);
    const double weight = classWeights.empty()
                              ? static_cast<double>(rows.size())
                              : std::accumulate(classWeights.begin(), classWeights.end(), 0.0);
    at::Tensor lossSum;
    while (!(lossSum = accumulateGradients(rows, scale / weight)).defined())
        reducePasses();
    // The step's device sync: no update may be made before the gradient is known to be finite. The
    // next batch is queued while the update runs.
    const double norm = m_optimizer.gradientNorm() / scale;
    const double loss = lossSum.item<double>() / weight;
    const double learningRate = m_plan.learningRate(step);
    record({{"train/loss", loss},
            {"train/learning_rate", learningRate},
            {"train/gradient_norm", norm}});
    if (acceptGradients(loss, norm)) {
        const double clip = m_options.clipNorm > 0 ? m_options.clipNorm / (norm + 1e-6) : 1;
        m_optimizer.step(++m_state.updates, learningRate, std::min(1.0, clip) / scale);
    }
    m_optimizer.clearGradients();
    addToEpoch(loss, std::ssize(rows));
    m_collapse.addStep(step, loss * weight, classWeights);

    const double seconds = stopwatch.seconds();
    m_state.examples += std::ssize(rows);
    m_state.seconds += seconds;
    record({{"speed/examples_per_second", static_cast<double>(rows.size()) / seconds}});
    m_run.progress().examplesPerSecond = static_cast<double>(m_state.examples) / m_state.seconds;
    m_run.reportStep(step);
}

void TrainingLoop::addToEpoch(double loss, std::int64_t rows)
{
    m_state.epochLoss += loss * static_cast<double>(rows);
    m_state.epochRows += rows;
    if (m_plan.endsAnEpoch(m_state.step))
        record(
            {{"train/epoch_loss", std::exchange(m_state.epochLoss, 0) /
                                      static_cast<double>(std::exchange(m_state.epochRows, 0))}});
}

at::Tensor TrainingLoop::accumulateGradients(std::span<const std::size_t> rows, double factor)
{
    at::Tensor total;
    const bool whole = m_trainer.needsWholeBatches();
    const std::size_t most = whole ? rows.size() : m_state.passes.microBatch;
    const auto runPasses = [&] {
        for (auto rest = whole ? rows : m_ranks.shardOf(rows); !rest.empty();) {
            m_runtime.reseed(
                Random{m_seed, DrawDropout, m_state.step, rest.data() - rows.data()}.next());
            const auto part = rest.first(std::min(most, rest.size()));
            rest = rest.subspan(part.size());
            if (rest.empty() && !whole)
                m_gradients.expectLastPass();
            const at::Tensor loss = m_trainer.addGradients(part, m_state.step, factor);
            total = total.defined() ? total + loss : loss;
        }
    };
    if (whole)
        runPasses();
    else if (!fitsInMemory(runPasses))
        return m_gradients.finish({});
    return m_gradients.finish(total.defined() ? total : at::scalar_tensor(0));
}

void TrainingLoop::reducePasses()
{
    m_optimizer.clearGradients();
    PassOptions& passes = m_state.passes;
    if (passes.microBatch > 1)
        passes.microBatch =
            halvedMicroBatch(passes.microBatch, m_options.batchSize, m_ranks.count());
    else if (m_run.prepared().memory && !passes.checkpointing && m_compute.checkpointing != "no")
        m_trainer.setCheckpointing(passes.checkpointing = true);
    else
        throw Error(msg("Memory ran out even in %1. Resume on a device with more of it free, or "
                        "train a smaller model.",
                        describePasses(passes)));
    m_run.log("Memory ran out at step " + std::to_string(m_state.step) +
              ", so batches are now taken in " + describePasses(passes).english() + ".");
}

bool TrainingLoop::acceptGradients(double loss, double norm)
{
    LossScale& scale = m_state.lossScale;
    const bool scaled = m_runtime.precision == at::kHalf;
    if (std::isfinite(loss) && std::isfinite(norm)) {
        if (scaled && ++scale.goodSteps == stepsBetweenScaleRises)
            scale = {scale.factor * 2};
        return true;
    }
    if (!scaled || !std::isfinite(loss) || scale.factor <= 1)
        throw Error(sentences(
            {std::isfinite(loss)
                 ? msg("The gradient is not finite at step %1, so no update was made.",
                       m_state.step)
                 : msg("The loss is not finite at step %1, so no update was made.", m_state.step),
             msg("Start again with a lower training.learning_rate, or resume with "
                 "compute.precision set to fp32.")}));
    scale = {scale.factor / 2};
    return false;
}

bool TrainingLoop::validate()
{
    m_run.enterStage(msg("Validating"));
    m_average.swap();
    const Validation validation = m_trainer.validate();
    m_average.swap();
    if (m_ranks.isRankZero())
        recordValidation(validation);
    followRankZero();
    m_run.enterStage(msg("Training"));
    return m_state.best.step == m_state.step;
}

void TrainingLoop::recordValidation(const Validation& validation)
{
    Validation& latest = m_state.latest = validation;
    latest.step = m_state.step;
    m_collapse.addValidation(latest.step, latest.isCollapsed);
    const bool improved = latest.beats(m_state.best, m_options);
    const bool patient = improved || m_state.step <= m_plan.warmupSteps();
    m_state.validationsSinceBest = patient ? 0 : m_state.validationsSinceBest + 1;
    if (improved)
        m_state.best = latest;

    MetricValues values;
    for (const auto& [name, value] : latest.metrics.items())
        values.emplace_back("validation/" + name, value);
    record(values);
    m_run.log("Step " + std::to_string(m_state.step) + ": validation " + m_trainer.mainMetric() +
              " " + formatFixed(latest.score, 4) + ", loss " + formatFixed(latest.loss, 4) +
              (improved ? ", the best so far." : "."));
}

void TrainingLoop::saveModel(const Path& folder, std::int64_t step,
                             const Validation& validation) const
{
    ModelSidecar sidecar = m_run.newSidecar(step);
    sidecar.validation = validation.metrics;
    if (validation.step > 0)
        sidecar.validation["step"] = validation.step;
    m_trainer.saveModel(folder, sidecar);
    sidecar.write(folder);
}

void TrainingLoop::saveCheckpoint()
{
    m_run.enterStage(msg("Saving a checkpoint"));
    m_events.value().sync(); // a checkpoint must never be ahead of its curve
    m_average.swap();
    m_checkpoints.save(m_state.step, [&](const Path& folder) {
        saveModel(folder, m_state.step, m_state.latest);
        saveTensors(folder / optimizerFileName, carriedTensors());
        m_state.write(folder);
        if (m_state.best.step == m_state.step)
            m_trainer.saveValidation(folder, m_state.best);
    });
    m_average.swap();
    pruneCheckpoints(m_run.folder());
    m_run.log("Saved " + stepName(m_state.step) + ".");
    showBest();
}

void TrainingLoop::showBest()
{
    RunProgress& progress = m_run.progress();
    progress.bestMetric = m_state.best.step > 0 ? "validation/" + m_trainer.mainMetric() : "";
    progress.bestValue = m_state.best.score;
    progress.bestStep = m_state.best.step;
    m_run.enterStage(msg("Training"));
}

void TrainingLoop::showWarning(const Message& warning)
{
    if (std::exchange(m_run.progress().warning, warning) == warning)
        return;
    if (!warning.empty())
        m_run.log("Step " + std::to_string(m_state.step) + ": " + warning.english());
    m_run.enterStage(m_run.progress().stage);
}

void TrainingLoop::restoreBest() const
{
    const std::int64_t step = m_state.best.step;
    if (const Message damage = m_checkpoints.damageToWeights(step); !damage.empty())
        throw Error(msg("The best checkpoint is damaged: %1 Resume to train it again.", damage));
    restoreTensors(m_checkpoints.folderOf(step) / weightsFileName, m_trainer.weights());
}

void TrainingLoop::finish()
{
    const Validation& best = m_state.best;
    if (m_state.step < m_plan.totalSteps())
        m_run.log("Ended early: no new best in " +
                  countOf(m_options.patience, "validation").english() + ".");
    m_run.enterStage(msg("Scoring with the best weights"));
    m_average.swap();
    if (best.step != m_state.step) {
        if (m_ranks.isRankZero())
            restoreBest();
        copyFromRankZero(m_trainer.weights());
    }

    Json result = m_trainer.finish(best);
    result["best_step"] = best.step;
    showWarning(best.isCollapsed ? CollapseWatch::aboutResult() : Message());
    if (best.isCollapsed)
        result["warnings"] = {CollapseWatch::aboutResult().english()};
    m_run.progress().examplesPerSecond = static_cast<double>(m_state.examples) / m_state.seconds;
    m_run.finish([&](const Path& output) {
        saveModel(output, best.step, best);
        return result;
    });
}

} // namespace lathe
