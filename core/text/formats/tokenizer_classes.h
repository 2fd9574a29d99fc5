#pragma once

#include "text/formats/declared_tokens.h"
#include "text/formats/tokenizer_formats.h"

namespace lathe {

struct StageBuilder;

/// A tokenizer class of Transformers. It takes a folder's pieces and builds the other stages from
/// tokenizer_config.json, whatever stages the tokenizer.json has.
struct TokenizerClass {
    std::string_view names; ///< space-separated: all the classes that give these same ids
    ModelKind kind = ModelKind::Other;
    std::string_view vocabularyFile; ///< what it reads in place of a tokenizer.json; may be ""
    /// The default bos, eos, unk, sep, pad, cls and mask tokens between spaces, "-" for none.
    std::string_view specialTokens;
    void (*addStages)(StageBuilder&) = nullptr;

    /// Finds a class by a name such as "BertTokenizer". Null for one that Lathe does not have.
    static const TokenizerClass* find(const std::string& name);
    /// The name of the class that introduced a kind of vocabulary file: BERT's, RoBERTa's or
    /// XLM-R's.
    static std::string usualFor(std::string_view vocabularyFile);

    /// The special tokens that hold where tokenizer_config.json names none, under its keys.
    Json defaultTokens() const;

    /// Builds this class's stages around `pieces`. Throws FormatFault for an unusable setting.
    TokenizerStages stages(TokenizerPieces pieces, const Json& settings,
                           DeclaredTokens tokens) const;
};

} // namespace lathe
