#include "text/formats/tokenizer_classes.h"

#include "base/strings.h"
#include "text/formats/tokenizer_settings.h"
#include "text/unicode.h"

#include <algorithm>

namespace lathe {

/// The inputs from which a tokenizer class builds its stages, and the stages built so far.
struct StageBuilder {
    TokenizerPieces pieces;
    const Json& settings;
    DeclaredTokens tokens;
    TokenizerStages stages;

    bool flag(const char* key, bool fallback) const { return flagSetting(settings, key, fallback); }

    void useModel(std::unique_ptr<WordModel> model)
    {
        stages.model = std::move(model);
        stages.addedTokens = tokens.addTo({}, stages.model->vocabulary());
    }

    /// The id of a special token such as "cls_token". Call it after useModel().
    TokenId id(const char* key) const
    {
        const auto found =
            std::ranges::find(stages.addedTokens, tokens.special(key), &AddedToken::text);
        if (found == stages.addedTokens.end())
            throw FormatFault(msg("its settings leave it without a %1", inQuotes(key)));
        return found->id;
    }

    void useWordPiece()
    {
        const bool lowerCase = flag("do_lower_case", true);
        stages.normalizers = {bertNormalizer({true, flag("tokenize_chinese_chars", true),
                                              flag("strip_accents", lowerCase), lowerCase})};
        stages.splitters = {bertSplitter()};
        useModel(makeWordPiece(std::move(pieces.vocabulary), {tokens.special("unk_token")}));
    }

    /// Sets up byte-level BPE. Words are split as in GPT-2, unless a pattern is given.
    void useByteLevelBpe(const std::string& wordPattern = {})
    {
        if (!wordPattern.empty())
            stages.splitters = {patternSplitter(Pattern(wordPattern), Matches::Isolated, false)};
        stages.splitters.push_back(
            byteLevelSplitter(flag("add_prefix_space", false), wordPattern.empty()));
        stages.byteLevel = true;
        useModel(makeBpe(std::move(pieces.vocabulary), {.merges = std::move(pieces.merges)}));
    }

    void useByteFallbackBpe(const std::string& unknown)
    {
        useModel(makeBpe(std::move(pieces.vocabulary), {.merges = std::move(pieces.merges),
                                                        .unknown = unknown,
                                                        .fuseUnknown = true,
                                                        .byteFallback = true}));
    }

    void useUnigram(TokenId unknown)
    {
        useModel(makeUnigram(std::move(pieces.vocabulary), {std::move(pieces.scores), unknown}));
    }

    void useSentencePieceWords(bool addPrefixSpace)
    {
        if (!pieces.characterMap.empty())
            stages.normalizers.push_back(characterMapNormalizer(pieces.characterMap));
        stages.splitters = {
            spaceSplitter(),
            metaspaceSplitter("▁", addPrefixSpace ? Prepend::Always : Prepend::Never, true)};
    }

    void normalizeTo(NormalForm form)
    {
        stages.normalizers.emplace_back(
            [form](std::string_view text) { return toNormalForm(text, form); });
    }

    void replace(const Pattern& pattern, const std::string& replacement)
    {
        stages.normalizers.push_back(replacingNormalizer(pattern, replacement));
    }
};

namespace {

void addBertStages(StageBuilder& b)
{
    b.useWordPiece();
    b.stages.pairFormat = PairFormat::bert(b.id("cls_token"), b.id("sep_token"));
}

void addDistilBertStages(StageBuilder& b)
{
    addBertStages(b);
    b.stages.pairFormat.secondSegment = b.settings.contains("model_input_names");
}

void addMpNetStages(StageBuilder& b)
{
    b.useWordPiece();
    b.stages.pairFormat = PairFormat::roberta(b.id("cls_token"), b.id("sep_token"));
}

void addRobertaStages(StageBuilder& b)
{
    b.useByteLevelBpe();
    b.stages.pairFormat = PairFormat::roberta(b.id("cls_token"), b.id("sep_token"));
}

void addGpt2Stages(StageBuilder& b)
{
    b.useByteLevelBpe();
}

void addGptNeoXStages(StageBuilder& b)
{
    b.normalizeTo(NormalForm::Nfc);
    b.useByteLevelBpe();
    b.stages.pairFormat = {};
}

/// `letters` are the character classes that words are made of.
void addQwenStages(StageBuilder& b, const std::string& letters)
{
    // PCRE2's own \s also takes U+180E, which Unicode no longer counts as space.
    const std::string space = R"(\t-\r\x{85}\p{Z})";
    b.normalizeTo(NormalForm::Nfc);

    b.useByteLevelBpe(R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?[)" + letters +
                      R"(]+|\p{N}| ?[^)" + space + letters + R"(\p{N}]+[\r\n]*|[)" + space +
                      R"(]*[\r\n]+|[)" + space + "]+(?![^" + space + "])|[" + space + "]+");
}

void addQwen2Stages(StageBuilder& b)
{
    b.tokens.makeSpecialTokensPlain();
    addQwenStages(b, R"(\p{L})");
}

void addLlamaStages(StageBuilder& b)
{
    const Prepend prepend = b.flag("legacy", false) ? Prepend::Always : Prepend::First;
    b.stages.splitters = {
        metaspaceSplitter("▁", b.flag("add_prefix_space", true) ? prepend : Prepend::Never, false)};
    b.useByteFallbackBpe("");
}

void addGemmaStages(StageBuilder& b)
{
    b.replace(Pattern(" ", Pattern::Syntax::Literal), "▁");
    b.useByteFallbackBpe(b.tokens.special("unk_token"));
}

void addXlmRobertaStages(StageBuilder& b)
{
    if (const auto& control = b.pieces.controlTokens; !control.empty())
        b.tokens.olderExtraTokens().assign(control.begin(), control.end());
    b.useSentencePieceWords(b.flag("add_prefix_space", true));
    b.useUnigram(3);
    b.stages.pairFormat = PairFormat::roberta(b.id("bos_token"), b.id("eos_token"));
}

void addCamembertStages(StageBuilder& b)
{
    if (std::vector<Json>& extra = b.tokens.olderExtraTokens(); extra.empty())
        extra = {"<s>NOTUSED", "</s>NOTUSED", "<unk>NOTUSED"};
    b.useSentencePieceWords(b.flag("add_prefix_space", true));
    b.useUnigram(b.pieces.vocabulary.find(b.tokens.special("unk_token")).value_or(0));
    b.stages.pairFormat = PairFormat::roberta(b.id("bos_token"), b.id("eos_token"));
}

void addT5Stages(StageBuilder& b)
{
    constexpr int mostSentinels = 100'000;
    const Json count = b.settings.value("extra_ids", Json(100));
    if (!count.is_number_integer() || count > mostSentinels)
        throw FormatFault(
            msg("its setting 'extra_ids' must be a whole number up to %1", mostSentinels));
    std::vector<Json>& extra = b.tokens.olderExtraTokens();
    if (dumpJson(extra, -1).find("<extra_id_") == std::string::npos) {
        for (int i = 0; i < count; ++i)
            extra.emplace_back("<extra_id_" + std::to_string(i) + ">");
    }
    b.useSentencePieceWords(true);
    b.useUnigram(2);
    b.stages.pairFormat = {.between = {b.id("eos_token")}, .after = {b.id("eos_token")}};
}

void addAlbertStages(StageBuilder& b)
{
    b.replace(Pattern("``", Pattern::Syntax::Literal), "\"");
    b.replace(Pattern("''", Pattern::Syntax::Literal), "\"");
    if (!b.flag("keep_accents", false)) {
        b.normalizeTo(NormalForm::Nfkd);
        b.stages.normalizers.push_back(markRemovingNormalizer());
    }
    if (b.flag("do_lower_case", true))
        b.stages.normalizers.emplace_back(toLowerCase);
    b.useSentencePieceWords(b.flag("add_prefix_space", true));
    b.useUnigram(1);
    if (b.stages.pairFormat.specialTokens() == 0)
        b.stages.pairFormat = PairFormat::bert(b.id("cls_token"), b.id("sep_token"));
}

void addDebertaV2Stages(StageBuilder& b)
{
    if (b.flag("do_lower_case", false))
        b.stages.normalizers.emplace_back(toLowerCase);
    if (b.pieces.characterMap.empty()) {
        b.replace(Pattern(R"([\t-\r\x{85}\p{Z}]{2,}|[\n\r\t])"), " ");
        b.normalizeTo(NormalForm::Nfc);
    } else {
        b.stages.normalizers.push_back(characterMapNormalizer(b.pieces.characterMap));
        b.replace(Pattern(" {2,}"), " ");
    }
    b.stages.normalizers.push_back(strippingNormalizer(false, true));
    if (b.flag("split_by_punct", false))
        b.stages.splitters = {
            patternSplitter(Pattern(R"([!-/:-@\[-`{-~\p{P}])"), Matches::Isolated, false)};
    b.stages.splitters.push_back(metaspaceSplitter(
        "▁", b.flag("add_prefix_space", true) ? Prepend::Always : Prepend::First, true));
    b.useUnigram(b.pieces.vocabulary.find(b.tokens.special("unk_token")).value_or(1));
    b.stages.pairFormat = PairFormat::bert(b.id("cls_token"), b.id("sep_token"));
}

constexpr std::string_view bertTokens = "- - [UNK] [SEP] [PAD] [CLS] [MASK]";
constexpr std::string_view robertaTokens = "<s> </s> <unk> </s> <pad> <s> <mask>";
constexpr std::string_view debertaTokens = "[CLS] [SEP] [UNK] [SEP] [PAD] [CLS] [MASK]";
constexpr std::string_view qwenTokens = "- <|endoftext|> <|endoftext|> - <|endoftext|> - -";

constexpr TokenizerClass tokenizerClasses[] = {
    {"Bert Electra LayoutLM Lxmert MobileBert SqueezeBert", ModelKind::WordPiece, "vocab.txt",
     bertTokens, addBertStages},
    {"DistilBert", ModelKind::WordPiece, "vocab.txt", bertTokens, addDistilBertStages},
    {"MPNet", ModelKind::WordPiece, "vocab.txt", "<s> </s> [UNK] </s> <pad> <s> <mask>",
     addMpNetStages},
    {"Roberta Bart LED Longformer Mvp", ModelKind::Bpe, "vocab.json", robertaTokens,
     addRobertaStages},
    {"Deberta", ModelKind::Bpe, "vocab.json", debertaTokens, addRobertaStages},
    {"GPT2", ModelKind::Bpe, "vocab.json", "<|endoftext|> <|endoftext|> <|endoftext|> - - - -",
     addGpt2Stages},
    {"GPTNeoX", ModelKind::Bpe, "vocab.json",
     "<|endoftext|> <|endoftext|> <|endoftext|> - <|padding|> - -", addGptNeoXStages},
    {"Qwen2", ModelKind::Bpe, "vocab.json", qwenTokens, addQwen2Stages},
    {"Qwen3_5", ModelKind::Bpe, "", qwenTokens,
     [](StageBuilder& b) { addQwenStages(b, R"(\p{L}\p{M})"); }},
    {"Llama", ModelKind::Bpe, "", "<s> </s> <unk> - - - -", addLlamaStages},
    {"Gemma", ModelKind::Bpe, "", "<bos> <eos> <unk> - <pad> - <mask>", addGemmaStages},
    {"XLMRoberta", ModelKind::Unigram, "sentencepiece.bpe.model", robertaTokens,
     addXlmRobertaStages},
    {"Camembert", ModelKind::Unigram, "", robertaTokens, addCamembertStages},
    {"T5", ModelKind::Unigram, "", "- </s> <unk> - <pad> - -", addT5Stages},
    {"Albert", ModelKind::Unigram, "", "[CLS] [SEP] <unk> [SEP] <pad> [CLS] [MASK]",
     addAlbertStages},
    {"DebertaV2", ModelKind::Unigram, "spm.model", debertaTokens, addDebertaV2Stages}};

} // namespace

const TokenizerClass* TokenizerClass::find(const std::string& name)
{
    for (const TokenizerClass& known : tokenizerClasses) {
        for (const std::string& each : splitAt(known.names, ' ')) {
            if (name == each + "Tokenizer")
                return &known;
        }
    }
    return nullptr;
}

std::string TokenizerClass::usualFor(std::string_view vocabularyFile)
{
    return vocabularyFile == "vocab.txt"    ? "BertTokenizer"
           : vocabularyFile == "vocab.json" ? "RobertaTokenizer"
           : vocabularyFile == "spm.model"  ? "DebertaV2Tokenizer"
                                            : "XLMRobertaTokenizer";
}

Json TokenizerClass::defaultTokens() const
{
    const std::vector<std::string> texts = splitAt(specialTokens, ' ');
    Json tokens = Json::object();
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (texts[i] != "-")
            tokens[specialTokenKeys.at(i)] = texts[i];
    }
    if (names == "MPNet" || names == "Camembert")
        tokens["mask_token"] = {{"content", "<mask>"}, {"lstrip", true}};
    return tokens;
}

TokenizerStages TokenizerClass::stages(TokenizerPieces pieces, const Json& settings,
                                       DeclaredTokens tokens) const
{
    StageBuilder builder{std::move(pieces), settings, std::move(tokens)};
    builder.stages.pairFormat = builder.pieces.pairFormat;
    addStages(builder);
    return std::move(builder.stages);
}

} // namespace lathe
