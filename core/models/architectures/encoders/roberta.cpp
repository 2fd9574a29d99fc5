#include "models/architectures/encoders/bert.h"

namespace lathe {
namespace {

EncoderConfig robertaLike(const ConfigFile& file, const char* classPrefix, std::int64_t vocabulary)
{
    EncoderConfig config = bertBody(file, "roberta.", {.vocabulary = vocabulary, .padding = 1});
    config.classPrefix = classPrefix;
    config.embeddings.positionsFollowPadding = true;
    config.head = {
        .dense = {"classifier.dense"}, .output = {"classifier.out_proj"}, .dropsInput = true};
    return config;
}

} // namespace

EncoderConfig robertaConfig(const ConfigFile& file)
{
    return robertaLike(file, "Roberta", 50265);
}

/// XLM-R computes as RoBERTa does, under the same tensor names.
EncoderConfig xlmRobertaConfig(const ConfigFile& file)
{
    return robertaLike(file, "XLMRoberta", 30522);
}

} // namespace lathe
