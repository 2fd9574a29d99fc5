#include "engine/predict.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "engine/scoring.h"
#include "jobs/pair_files.h"
#include "jobs/predict_job.h"
#include "runs/event_file.h"
#include "runs/scored_parts.h"

namespace lathe {
namespace {

class Predictor {
public:
    explicit Predictor(RunContext& run)
        : m_run(run), m_job(run.job().as<PredictJob>()), m_runtime(Runtime::start(m_job.compute)),
          m_model(m_job.model.fetch(run.cancellable())),
          m_tokenizer(Tokenizer::load(m_model.path())),
          m_encoder(m_model.config(), loadEncoderWeights(m_model, m_runtime.device, 0), m_runtime,
                    0),
          m_parts(run.folder(), run.fingerprint()), m_lastKeptPart(m_parts.lastPart()),
          m_events(run.folder().path(), m_lastKeptPart)
    {
    }

    /// A stop ends it with Cancelled.
    void run()
    {
        m_run.folder().log("Scoring on " + m_runtime.describe() + ".");
        const Json before = m_parts.exchangeSetting(m_runtime.setting());
        if (m_lastKeptPart > 0 && !before.is_null())
            m_run.folder().log("Resumed after part " + std::to_string(m_lastKeptPart) +
                               m_runtime.exactness(before, m_runtime.setting()));
        m_run.enterStage("Scoring");
        rereadPairFile("data.input", m_job.input, m_job.columns, Labels::Ignored,
                       m_run.fingerprint(), m_run.cancellable(), [&](const TextPair& pair) {
                           if (std::ssize(m_waiting) == m_job.partRows)
                               takePart();
                           m_waiting.push_back(pair);
                       });
        takePart();

        PendingFolder output(m_run.folder().output());
        m_parts.merge(m_step, "row,prediction,score\n", output.path() / "predictions.csv");
        output.commit();
        m_run.folder().writeResult({{"rows", m_rows},
                                    {"threshold", m_job.threshold.value()},
                                    {"examples_per_second", m_run.progress().examplesPerSecond}});
        removeFolder(m_run.folder().parts());
    }

private:
    void takePart()
    {
        Hasher hasher;
        for (const TextPair& pair : m_waiting)
            hasher.addField(pair.left).addField(pair.right);
        const std::string rowsHash = hasher.finish();
        const bool done = m_parts.has(m_step + 1, rowsHash);
        m_run.progress().step = m_step;
        if (!done && m_run.stopsAfter(m_step))
            throw Cancelled();
        ++m_step;
        if (!done)
            scorePart(rowsHash);
        m_run.progress().step = m_step;
        m_rows += std::ssize(m_waiting);
        m_waiting.clear();
    }

    void scorePart(const std::string& rowsHash)
    {
        const Stopwatch stopwatch;
        TokenPairs pairs(m_tokenizer, m_job.maxLength);
        for (const TextPair& pair : m_waiting)
            pairs.add(pair);
        std::string lines;
        std::int64_t row = m_rows;
        for (const double logit :
             scorePairs(m_encoder, pairs, m_runtime.evalBatch, m_run.cancellable())) {
            const double score = matchProbability(logit);
            lines += std::to_string(row++) + (score >= m_job.threshold ? ",1," : ",0,") +
                     formatNumber(score) + "\n";
        }
        const auto rows = static_cast<double>(pairs.size());
        const double seconds = stopwatch.seconds();
        if (m_step > m_lastKeptPart) // one that is scored again has its point already
            m_events.add(m_step, {{"speed/examples_per_second", rows / seconds}});
        m_scoredRows += rows;
        m_seconds += seconds;
        m_run.progress().examplesPerSecond = m_scoredRows / m_seconds;
        m_parts.commit(m_step, rowsHash, lines);
        m_run.reportStep(m_step);
    }

    RunContext& m_run;
    PredictJob m_job;
    Runtime m_runtime;
    ModelFolder m_model;
    Tokenizer m_tokenizer;
    Encoder m_encoder;
    ScoredParts m_parts;
    std::int64_t m_lastKeptPart;
    EventWriter m_events;
    std::vector<TextPair> m_waiting; ///< the rows of the next part
    std::int64_t m_step = 0;
    std::int64_t m_rows = 0; ///< in the parts so far
    double m_scoredRows = 0; ///< in this launch
    double m_seconds = 0;
};

} // namespace

RunState predictPairs(RunContext& run)
{
    Predictor(run).run();
    return RunState::Finished;
}

} // namespace lathe
