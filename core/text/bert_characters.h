#pragma once

// The classes of characters in BERT's rules, as Hugging Face's tokenizers have them: by Unicode 8.
namespace lathe {

bool isControl(char32_t code);
bool isPunctuation(char32_t code);
bool isNonSpacingMark(char32_t code);
bool isIdeograph(char32_t code);

} // namespace lathe
