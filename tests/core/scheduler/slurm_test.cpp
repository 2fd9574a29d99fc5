#include "options/scheduler_options.h"
#include "scheduler/slurm/slurm_endings.h"
#include "scheduler/slurm/slurm_request.h"
#include "scheduler/slurm/slurm_tasks.h"

#include <gtest/gtest.h>

namespace lathe {
namespace {

TEST(Slurm, KeepsOptionsAsTheyWereTyped)
{
    Job job = Job::parse("job: corpus\n"
                         "compute: {slurm: {time: 4:00:00, nice: 010, exclusive: true, qos: a}}",
                         "job.yaml", "/");
    job.apply("compute.slurm.comment=try: #2", "/");
    job.apply("compute.slurm.qos=null", "/");
    const Json expected{
        {"time", "4:00:00"}, {"nice", "010"}, {"exclusive", "true"}, {"comment", "try: #2"}};
    EXPECT_EQ(job.value(slurmKey), expected);
    EXPECT_EQ(Job::parse(job.toYaml(), "config.yaml", "/").value(slurmKey), expected);
}

TEST(Slurm, ReadsEveryFormOfATime)
{
    const std::map<std::string, std::int64_t> times{{"10", 600},        {"1:30", 90},
                                                    {"4:00:05", 14405}, {"2-12", 216000},
                                                    {"1-0:30", 88200},  {"1-0:0:7", 86407}};
    for (const auto& [text, seconds] : times)
        EXPECT_EQ(parseSlurmTime(text), seconds) << text;
    for (const char* text : {"", "0", "-1", "UNLIMITED", "1:2:3:4", "1h"})
        EXPECT_EQ(parseSlurmTime(text), std::nullopt) << text;
}

TEST(Slurm, CountsTheTasksOfANode)
{
    const std::vector<int> expected{4, 2, 2, 2, 1, 0};
    for (int node = 0; node < std::ssize(expected); ++node)
        EXPECT_EQ(tasksOnNode("4,2(x3),1", node), expected[node]);
}

TEST(Slurm, TellsEndingsApartByTheJobsOutput)
{
    const std::string job = "slurmstepd: error: *** JOB 5 ON n1 CANCELLED AT 2026-01-01T10:00:00 ";
    const std::map<std::string, SlurmEnding> endings{
        {job + "***", SlurmEnding::Cancelled},
        {job + "DUE TO TIME LIMIT ***", SlurmEnding::TimeLimit},
        {job + "DUE TO PREEMPTION ***", SlurmEnding::Preempted},
        {job + "DUE TO JOB REQUEUE ***", SlurmEnding::Requeued},
        {job + "DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ***", SlurmEnding::NodeFailure},
        {job + "***\nslurmstepd: error: Exceeded job memory limit", SlurmEnding::Memory},
        {"error: Detected 1 oom_kill event in StepId=5.0.", SlurmEnding::Memory},
        // This is all that a preemption's grace time begins with.
        {"error: *** STEP 5.0 ON n1 CANCELLED AT 2026-01-01T10:00:00 ***", SlurmEnding::None}};
    for (const auto& [output, ending] : endings)
        EXPECT_EQ(endingInOutput(output), ending) << output;
}

} // namespace
} // namespace lathe
