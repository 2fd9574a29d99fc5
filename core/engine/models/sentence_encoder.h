#pragma once

#include "engine/models/encoder_body.h"
#include "models/architectures/sentence_modules.h"
#include "text/tokenizer.h"

namespace lathe {

/// An encoder's body under sentence-transformers' pooling, dense layers and normalising.
class SentenceEncoder {
public:
    /// Construct it with gradients off. It keeps references to all three arguments.
    SentenceEncoder(const ModelFolder& model, const Tokenizer& tokenizer, const Runtime& runtime);

    std::int64_t dimensions() const { return m_modules.dimensions; }
    /// [texts, dimensions] in fp32 on the CPU. The ranks share the work.
    at::Tensor embed(const std::vector<std::string_view>& texts, std::size_t maxLength,
                     const Progress& progress) const;

private:
    at::Tensor vectorsOf(std::span<const EncodedPair> inputs) const;

    const Tokenizer& m_tokenizer;
    SentenceModules m_modules;
    bool m_readsFirstOnly;
    std::vector<Affine> m_layers; ///< one for each step; undefined for one that normalises
    EncoderBody m_body;
};

} // namespace lathe
