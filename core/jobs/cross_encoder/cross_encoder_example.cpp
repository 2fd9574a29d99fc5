#include "jobs/cross_encoder/cross_encoder_job.h"

#include "data/examples/business_records.h"

namespace lathe {

Example businessRecordsExample()
{
    constexpr const char* job = R"(# The data is generated: none of these businesses exists.
job: cross-encoder
name: business-records
data:
  train: train.csv
  validation: validation.csv
  test: test.csv
  left: [name_a, address_a, country_a]
  right: [name_b, address_b, country_b]
  label: label
model:
  source: cross-encoder/ms-marco-MiniLM-L6-v2
training:
  epochs: 1
  batch_size: 16
  validate_every: 25
)";
    return {"business-records", msg("Match business records"),
            msg("Generated companies with typos and look-alikes. About two minutes, after a 91 MB "
                "download."),
            job, []() -> Example::Files {
                return {{"train.csv", generateBusinessPairs(4000, 1)},
                        {"validation.csv", generateBusinessPairs(240, 2)},
                        {"test.csv", generateBusinessPairs(500, 3)}};
            }};
}

} // namespace lathe
