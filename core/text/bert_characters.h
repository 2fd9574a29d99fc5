#pragma once

// BERT's character classes. They follow Unicode 8, as those of Hugging Face's tokenizers do.
namespace lathe {

bool isControl(char32_t code);
bool isPunctuation(char32_t code);
bool isNonSpacingMark(char32_t code);
bool isIdeograph(char32_t code);

} // namespace lathe
