#include "contract.h"
#include "jobs/classifier/classifier_questions.h"
#include "jobs/encode/encode_questions.h"
#include "workspace/api/path_questions.h"

namespace lathe {
namespace {

/// Generated rows whose class follows from `x`, but for every seventh.
std::string noisyRows()
{
    std::string rows = "x,colour,label\n";
    for (int i = 0; i < 400; ++i)
        rows += std::to_string((i * 37 % 401 & ~3) * 0.37) + (i % 3 == 0 ? ",red," : ",blue,") +
                ((i * 37 % 401 > 200) != (i % 7 == 0) ? "high\n" : "low\n");
    return rows;
}

} // namespace

using testing::HasSubstr;

TEST_P(Contract, EditingAJobAsksAboutItsFiles)
{
    const Path train = scratch.write("train.csv", noisyRows());
    const Job placed = workspace->placeFiles(Job(), {train}, true, {}).job;
    EXPECT_EQ(placed.type().name, "classifier");
    EXPECT_EQ(workspace->preview(placed, {}).table.layout.columns.at(1), "colour");

    Job edited = placed;
    edited.apply("data.label=label", {});
    const CheckedJob checked = workspace->check(edited, {});
    EXPECT_THAT(checked.report.classes, testing::UnorderedElementsAre("high", "low"));
    EXPECT_TRUE(checked.job.value("training.learning_rate").is_number());

    edited.apply("data.label=missing", {});
    EXPECT_THAT(test::refusal([&] { workspace->check(edited, {}); }), HasSubstr("'missing'"));
}

TEST_P(Contract, TextGoesFromTheExampleToTokenData)
{
    RunSummary run = runToEnd(workspace->exampleJob("text"));
    run = runToEnd(workspace->details(run.id).nextJob.value(),
                   {.settings = {"model.vocab_size=900"}});
    run = runToEnd(workspace->details(run.id).nextJob.value());
    ASSERT_EQ(run.state, RunState::Finished) << run.error.english();
    EXPECT_FALSE(workspace->details(run.id).nextJob);

    const StoredSentence sentence = workspace->ask(run.id, ReadSentence{0, 5});
    EXPECT_THAT(sentence.row.value(), HasSubstr(sentence.text.value()));
    EXPECT_EQ(workspace->inspect(DescribePath{.location = run.folder, .sentence = 5})
                  .sentence.value()
                  .ids,
              sentence.ids);
    EXPECT_THAT(test::refusal([&] { workspace->ask(run.id, ReadRowForm()); }),
                HasSubstr("cannot answer"));
}

TEST_P(Contract, AModelIsTrainedAskedComparedAndExported)
{
    if (!pathExists(programs / "lathe-worker"))
        GTEST_SKIP() << "This build has no engine.";
    scratch.write("train.csv", noisyRows());
    const RunSummary run = runToEnd(
        job("{job: classifier, data: {train: train.csv, label: label},"
            " training: {epochs: 4, batch_size: 16}, compute: {device: cpu, threads: 1}}"));
    ASSERT_EQ(run.state, RunState::Finished) << run.error.english();

    const ClassResults results = workspace->ask(run.id, ReadClassResults{"validation"});
    EXPECT_DOUBLE_EQ(results.confusion().accuracy(), run.result.at("validation").at("accuracy"));
    const auto all = workspace->ask(run.id, ListClassMistakes{"validation"});
    ASSERT_GT(results.mistakes, 1U);
    EXPECT_EQ(all.items.size(), results.mistakes);
    const auto second =
        workspace->ask(run.id, ListClassMistakes{.split = "validation", .page = {1, 1}});
    EXPECT_EQ(second.items.at(0).text, all.items[1].text);
    EXPECT_EQ(second.total, results.mistakes);
    const RowForm form = workspace->ask(run.id, ReadRowForm());
    EXPECT_EQ(workspace->ask(run.id, TryRow{form.samples.at(0).cells}).classes.size(), 2U);
    EXPECT_EQ(workspace->compare({run.id, run.id}, {}).test.value().fixed, 0);
    EXPECT_EQ(workspace->details(run.id).scoringJob.value().value("model.source"),
              asUserPath(*workspace, run.folder / "output"));

    const std::vector<CheckpointEntry> checkpoints = workspace->checkpoints(run.id);
    const CheckpointEntry& last = checkpoints.at(1);
    EXPECT_TRUE(checkpoints[0].isOutput);
    EXPECT_EQ(workspace->forkJob({run.id, last.step}).value("training.start_from"),
              asUserPath(*workspace, last.folder));
    workspace->label(run.id, {.pin = last.step});
    EXPECT_THAT(test::refusal([&] {
                    workspace->setTrashed({run.id, last.step}, true);
                }),
                HasSubstr("is pinned"));
    workspace->label(run.id, {.unpin = last.step});
    workspace->setTrashed({run.id, last.step}, true);
    EXPECT_EQ(workspace->inspect(FindDamage{last}), std::nullopt);
    EXPECT_EQ(workspace->setTrashed({run.id, last.step}, false), last.folder);
    EXPECT_EQ(workspace->inspect(FindDamage{last}), Message());

    EXPECT_EQ(exportToGivenFolder(*workspace, run.folder, scratch / "model", {}).at(0).column,
              "colour");
    const Artifact model =
        workspace->inspect(OpenArtifact{locateOnWorkspace(*workspace, scratch / "model", {})});
    EXPECT_TRUE(workspace->inspect(Verify{model.location}).passed());
    EXPECT_EQ(workspace->inspect(MeasureTensors{model.weights}).size(), model.tensors.size());
    EXPECT_FALSE(
        workspace->inspect(CountHistogram{model.weights, model.tensors.at(0).name}).counts.empty());
    for (const TensorChange& change :
         workspace->inspect(CompareTensors{model.weights, run.folder / "output"}))
        EXPECT_EQ(change.kind, TensorChange::Kind::Same);
}

TEST_P(Contract, ASidecarThatFailsItsChecksIsShownButNotWritten)
{
    const NlaRequest request{.source = served.write("data/nla_meta.yaml", "kind: nla_dataset\n")};
    const NlaResolution found = workspace->inspect(ResolveSidecar{request});
    EXPECT_EQ(found.config.kind, "nla_dataset");
    EXPECT_FALSE(found.checks.passed());
    EXPECT_NE(test::refusal([&] { workspace->writeSidecar(served / "model", request, {}, {}); }),
              "");
    EXPECT_FALSE(pathExists(served / "model/nla_meta.yaml"));
}

} // namespace lathe
