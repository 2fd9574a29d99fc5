#pragma once

#include "data/datasets/pairs/token_pairs.h"
#include "models/sidecar/model_sidecar.h"

// The column settings that a cross-encoder's sidecar stores, so that scoring reads pairs as
// training did.
namespace lathe {

void recordColumns(ModelSidecar& sidecar, const PairColumns& columns);
/// The fields that the model was trained on, and their columns if the sidecar records those.
PairColumns trainedColumnsOf(const ModelSidecar& sidecar);

/// The fields by which the model's pairs are truncated. A model of format version 1 has none: its
/// training pairs were truncated at the end of the longer record.
std::vector<std::string> cutFieldsOf(const ModelSidecar& sidecar);
/// The fields to truncate by when scoring the columns `scored`. The model may have no sidecar.
std::vector<std::string> cutFieldsFor(const std::optional<ModelSidecar>& sidecar,
                                      const PairColumns& scored);

/// Whether the model was trained with model.join_codes. It may have no sidecar.
bool joinsCodes(const std::optional<ModelSidecar>& sidecar);

/// A cross-encoder's probes as its inputs. It fills in their texts.
std::vector<EncodedPair> encodePairProbes(Probes& probes, const ModelSidecar& sidecar,
                                          const Tokenizer& tokenizer, std::size_t maxLength);

} // namespace lathe
