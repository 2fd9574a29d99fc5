#include "jobs/classifier/classifier_job.h"

#include "data/examples/telemetry.h"

namespace lathe {

Example telemetryExample()
{
    constexpr const char* job = R"(# The data is generated: none of these hosts exists.
job: classifier
name: telemetry
data:
  train: telemetry.csv
  label: state
  group: host
  time: second
  window: 10
  validation_fraction: 0.15
  test_fraction: 0.2
model:
  architecture: cnn
training:
  epochs: 15
)";
    return {"telemetry", msg("Classify telemetry"),
            msg("Generated readings of hosts, cut into windows. A few seconds, with no download."),
            job, []() -> Example::Files {
                return {{"telemetry.csv", generateTelemetry(40, 800, 1)}};
            }};
}

} // namespace lathe
