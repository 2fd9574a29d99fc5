#include "jobs/match/encoder_stage.h"

namespace lathe {

std::vector<float> askEncoderInParts(const PairEncoder& encoder, const MatchInput& input,
                                     std::span<const RecordPair> pairs, std::int64_t partCount,
                                     MatchParts& parts)
{
    // The model reads the same text as the cheap evidence, so its whole logit would count that
    // twice.
    constexpr float weight = 0.5F;
    const EncoderInput writer(input, *encoder.model);
    const Message stage =
        msg("Asking the cross-encoder about %1", countOf(std::ssize(pairs), "pair"));
    std::vector<float> corrections;
    for (std::int64_t part = 0; part < partCount; ++part) {
        const auto own =
            pairs.first(std::min<std::size_t>(pairs.size(), MatchSteps::encoderPartPairs));
        pairs = pairs.subspan(own.size());
        const std::string content = parts.next(stage, own.size(), [&] {
            std::vector<TextPair> texts(own.size());
            std::ranges::transform(own, texts.begin(),
                                   [&](RecordPair pair) { return writer.textsOf(pair); });
            std::string bytes;
            packItems(bytes, own.empty() ? std::vector<double>() : encoder.score(writer, texts));
            return bytes;
        });
        std::string_view bytes = content;
        for (const double logit : unpackItems<double>(bytes))
            corrections.push_back(weight * static_cast<float>(logit));
    }
    return corrections;
}

} // namespace lathe
