#pragma once

#include "engine/jobs/classifier/classify.h"
#include "engine/models/encoder.h"
#include "models/sidecar/model_sidecar.h"

namespace lathe {

/// Runs a cross-encoder's probes, in fp32 on the runtime's device.
Probes probePairs(const ModelSidecar& sidecar, const Tokenizer& tokenizer,
                  const EncoderConfig& config, const EncoderWeights& weights, Runtime runtime);

/// Runs a classifier's probes, in fp32 on the CPU whatever device the weights are on.
Probes probeClassifier(const ClassifierModel& model, NamedTensors weights, Probes probes);

} // namespace lathe
