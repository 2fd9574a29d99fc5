#include "engine/jobs/cross_encoder/scoring.h"

namespace lathe {

std::vector<double> scorePairs(const SequenceClassifier& encoder,
                               const std::vector<EncodedPair>& pairs, std::int64_t batchSize,
                               const Progress& progress, const Ranks& ranks)
{
    const at::Tensor logits = encoder.logitsInBatches(pairs, batchSize, progress, ranks);
    const float* first = logits.const_data_ptr<float>();
    return {first, first + logits.numel()};
}

double matchProbability(double logit)
{
    return 1 / (1 + std::exp(-logit));
}

} // namespace lathe
