#pragma once

#include "text/tokenizer.h"

namespace lathe {

/// One text between the tokenizer's special tokens, in at most `maxLength` tokens. A longer one
/// loses its end, as with Transformers' truncation.
EncodedPair encodeText(const Tokenizer& tokenizer, std::string_view text, std::size_t maxLength);
/// encodeText() for each text, on that many threads.
std::vector<EncodedPair> encodeTexts(const Tokenizer& tokenizer,
                                     const std::vector<std::string>& texts, std::size_t maxLength,
                                     int threads);

} // namespace lathe
