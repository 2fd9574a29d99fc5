#include "engine/models/logit_head.h"

#include "engine/layers/dropout.h"

namespace lathe {

LogitHead::LogitHead(const Architecture& architecture, const NamedTensors& weights, double dropout)
    : m_dense(weights, architecture.headDense), m_output(weights, architecture.headOutput),
      m_dropout(dropout), m_dropsInput(architecture.dropoutBeforeHead)
{
}

at::Tensor LogitHead::operator()(const at::Tensor& firstTokens) const
{
    const at::Tensor hidden =
        m_dense(m_dropsInput ? applyDropout(firstTokens, m_dropout) : firstTokens);
    return m_output(applyDropout(at::tanh(hidden), m_dropout)).squeeze(1);
}

} // namespace lathe
