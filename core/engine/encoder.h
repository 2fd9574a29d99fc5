#pragma once

#include "engine/packed_batch.h"
#include "engine/runtime.h"
#include "engine/tensor_files.h"
#include "tensors/model_folder.h"

namespace lathe {

/// A one-logit classifier's weights in fp32, by Transformers' names. The parts of a head that the
/// folder lacks are drawn from `seed`.
NamedTensors loadEncoderWeights(const ModelFolder& folder, at::Device device, std::int64_t seed);

/// BERT or RoBERTa with a one-logit head. It holds copies of the weights in the precision of the
/// products, so make a new one after they change. Sums, norms and the head stay in fp32.
class Encoder {
public:
    Encoder(const EncoderConfig& config, const NamedTensors& weights, const Runtime& runtime,
            double dropout);

    /// One for each pair. Pairs of equal length should be neighbours.
    at::Tensor logits(const std::vector<EncodedPair>& pairs) const;

private:
    struct Affine {
        at::Tensor weight;
        at::Tensor bias;
    };
    struct Layer {
        Affine query;
        Affine keyValue;
        Affine mix;
        Affine attentionNorm;
        Affine expand;
        Affine contract;
        Affine outputNorm;
    };

    at::Tensor embed(const PackedBatch& batch) const;
    at::Tensor transform(const Layer& layer, const at::Tensor& tokens, const SequenceLayout& layout,
                         bool firstOnly) const;
    at::Tensor activate(const at::Tensor& values) const;
    at::Tensor normalize(const Affine& norm, const at::Tensor& values) const;
    at::Tensor drop(const at::Tensor& values) const;
    static at::Tensor project(const Affine& affine, const at::Tensor& values);

    const EncoderConfig& m_config;
    const Runtime& m_runtime;
    double m_dropout;
    at::Tensor m_words;
    at::Tensor m_positions;
    at::Tensor m_segments;
    Affine m_embeddingNorm;
    std::vector<Layer> m_layers;
    Affine m_headHidden;
    Affine m_headOutput;
};

} // namespace lathe
