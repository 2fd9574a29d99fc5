#include "engine/layers/encoder_layer.h"

#include "kernels/row_math.h"

namespace lathe {

bool hasFusedLayers(const EncoderConfig& config, const Runtime& runtime)
{
    return runtime.device.is_cpu() && runtime.precision != at::kHalf &&
           config.activation == Activation::Gelu && config.hiddenSize % RowMath::lanes == 0 &&
           config.intermediateSize % RowMath::lanes == 0;
}

EncoderLayer makeEncoderLayer(const LayerParts& parts)
{
    if (parts.runtime.precision == at::kChar && !hasFusedLayers(parts.config, parts.runtime))
        throw Error(msg("int8 needs a model with GELU, whose hidden and intermediate sizes are "
                        "multiples of 16. Set compute.precision to auto."));
    return parts.layer.kind == LayerConfig::Kind::PostNorm ? makePostNormLayer(parts)
                                                           : makePreNormLayer(parts);
}

} // namespace lathe
