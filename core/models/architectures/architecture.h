#pragma once

#include "models/architectures/config_file.h"
#include "models/architectures/encoder_config.h"

// Each architecture is one file in encoders/, which turns its config.json into an EncoderConfig.
// architecture.cpp lists them by model_type.
namespace lathe {

EncoderConfig bertConfig(const ConfigFile& file);
EncoderConfig robertaConfig(const ConfigFile& file);
EncoderConfig xlmRobertaConfig(const ConfigFile& file);
EncoderConfig distilBertConfig(const ConfigFile& file);
EncoderConfig mpNetConfig(const ConfigFile& file);
EncoderConfig modernBertConfig(const ConfigFile& file);
EncoderConfig debertaV2Config(const ConfigFile& file);

/// Reads a config.json by its model_type. Throws Error with a clause, which for an unknown type
/// names the supported ones.
EncoderConfig configOfArchitecture(const ConfigFile& file);

} // namespace lathe
