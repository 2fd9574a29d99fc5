#include "data/datasets/texts/text_tokens.h"

#include "system/parallel.h"

namespace lathe {

EncodedPair encodeText(const Tokenizer& tokenizer, std::string_view text, std::size_t maxLength)
{
    // Of a long document only the first words are tokenized, if they give tokens to spare.
    const std::string_view start = text.substr(0, text.find(' ', 16 * maxLength));
    TokenIds ids = tokenizer.encode(start);
    if (start.size() < text.size() && ids.size() < 2 * maxLength)
        ids = tokenizer.encode(text);
    const PairFormat& format = tokenizer.pairFormat();
    return PairFormat{.before = format.before, .after = format.after}.join(ids, {}, maxLength);
}

std::vector<EncodedPair> encodeTexts(const Tokenizer& tokenizer,
                                     const std::vector<std::string>& texts, std::size_t maxLength,
                                     int threads)
{
    constexpr std::size_t textsInATask = 256;
    std::vector<EncodedPair> inputs(texts.size());
    runInOrder(threads, (texts.size() + textsInATask - 1) / textsInATask, [&](std::size_t task) {
        const std::size_t end = std::min(texts.size(), (task + 1) * textsInATask);
        for (std::size_t i = task * textsInATask; i < end; ++i)
            inputs[i] = encodeText(tokenizer, texts[i], maxLength);
        return [] {};
    });
    return inputs;
}

} // namespace lathe
