#include "engine/models/classification_head.h"

#include "engine/layers/dropout.h"

namespace lathe {

ClassificationHead::ClassificationHead(const EncoderConfig& config, const NamedTensors& weights,
                                       double dropout)
    : m_config(config), m_dense(Affine::of(weights, config.head.dense)),
      m_norm(Affine::of(weights, config.head.norm)),
      m_output(Affine::of(weights, config.head.output)), m_dropout(dropout)
{
}

at::Tensor ClassificationHead::operator()(const at::Tensor& hiddenStates,
                                          const SequenceLayout& layout) const
{
    const HeadConfig& head = m_config.head;
    const at::Tensor pooled =
        head.poolsMean ? layout.reducedRows(hiddenStates, "mean") : hiddenStates;
    const at::Tensor hidden = activated(
        m_dense.project(applyDropout(pooled, head.dropsInput ? m_dropout : 0)), head.activation);
    return m_output.project(
        applyDropout(m_norm.normalize(hidden, m_config.normEpsilon), m_dropout));
}

} // namespace lathe
