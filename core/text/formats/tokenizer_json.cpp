#include "base/encoding.h"
#include "base/error.h"
#include "base/strings.h"
#include "text/formats/json_nodes.h"
#include "text/formats/tokenizer_formats.h"
#include "text/tokenizer_limits.h"
#include "text/unicode.h"

#include <openssl/evp.h>

#include <map>

namespace lathe {
namespace {

using namespace json_nodes;

/// Reads a string that a stage inserts into the text, and refuses one beyond longestInsertion.
std::string insertionOr(Node parent, const char* key, const char* fallback = "")
{
    std::string text = textOr(parent, key, fallback);
    if (text.size() > longestInsertion)
        throw FormatFault(msg("its %1 has more than %2 bytes", inQuotes(key), longestInsertion));
    return text;
}

[[noreturn]] void unsupported(const Message& stage, const std::string& type)
{
    throw FormatFault(msg("Lathe does not support its %1, %2", stage, inQuotes(type)));
}

std::string decodeBase64(std::string_view text)
{
    std::string bytes(text.size(), '\0');
    const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                     reinterpret_cast<const unsigned char*>(text.data()),
                                     static_cast<int>(text.size()));
    bytes.resize(static_cast<std::size_t>(std::max(size, 0)));
    return bytes;
}

Pattern readPattern(Node node)
{
    const Node pattern = need<Node>(node, "pattern");
    return child(pattern, "Regex") ? Pattern(textOr(pattern, "Regex"))
                                   : Pattern(textOr(pattern, "String"), Pattern::Syntax::Literal);
}

Matches readBehaviour(Node node)
{
    const std::map<std::string, Matches> behaviours{{"Removed", Matches::Removed},
                                                    {"Isolated", Matches::Isolated},
                                                    {"MergedWithPrevious", Matches::EndWords},
                                                    {"MergedWithNext", Matches::StartWords},
                                                    {"Contiguous", Matches::InRuns}};
    const std::string name = textOr(node, "behavior", "Isolated");
    if (!behaviours.contains(name))
        unsupported(msg("way of splitting"), name);
    return behaviours.at(name);
}

Normalizer readNormalizer(Node node, const std::string& type)
{
    const std::map<std::string, NormalForm> forms{{"NFC", NormalForm::Nfc},
                                                  {"NFD", NormalForm::Nfd},
                                                  {"NFKC", NormalForm::Nfkc},
                                                  {"NFKD", NormalForm::Nfkd}};
    if (forms.contains(type))
        return [form = forms.at(type)](std::string_view text) { return toNormalForm(text, form); };
    if (type == "BertNormalizer") {
        const bool lowerCase = flagOr(node, "lowercase", true);
        return bertNormalizer({flagOr(node, "clean_text", true),
                               flagOr(node, "handle_chinese_chars", true),
                               flagOr(node, "strip_accents", lowerCase), lowerCase});
    }
    if (type == "Lowercase")
        return toLowerCase;
    if (type == "StripAccents")
        return markRemovingNormalizer();
    if (type == "Strip")
        return strippingNormalizer(need<bool>(node, "strip_left"), need<bool>(node, "strip_right"));
    if (type == "Precompiled")
        return characterMapNormalizer(decodeBase64(textOr(node, "precompiled_charsmap")));
    if (type == "Prepend")
        return [prefix = insertionOr(node, "prepend")](std::string_view text) {
            return text.empty() ? "" : prefix + std::string(text);
        };
    if (type == "Replace")
        return replacingNormalizer(readPattern(node), insertionOr(node, "content"));
    unsupported(msg("normalizer"), type);
}

WordSplitter readSplitter(Node node, const std::string& type)
{
    if (type == "BertPreTokenizer")
        return bertSplitter();
    if (type == "WhitespaceSplit")
        return spaceSplitter();
    if (type == "Whitespace")
        return wordClassSplitter();
    if (type == "Split")
        return patternSplitter(readPattern(node), readBehaviour(node),
                               flagOr(node, "invert", false));
    if (type == "Punctuation")
        return patternSplitter(Pattern(R"([!-/:-@\[-`{-~\p{P}])"), readBehaviour(node), false);
    if (type == "Digits")
        return patternSplitter(
            Pattern(R"(\p{N})"),
            flagOr(node, "individual_digits", false) ? Matches::Isolated : Matches::InRuns, false);
    if (type == "ByteLevel")
        return byteLevelSplitter(flagOr(node, "add_prefix_space", true),
                                 flagOr(node, "use_regex", true));
    if (type != "Metaspace")
        unsupported(msg("pre-tokenizer"), type);
    const std::string scheme = textOr(node, "prepend_scheme", "always");
    const bool never = scheme == "never" || !flagOr(node, "add_prefix_space", true);
    const Prepend prepend = scheme == "first" ? Prepend::First : Prepend::Always;
    return metaspaceSplitter(insertionOr(node, "replacement", "▁"),
                             never ? Prepend::Never : prepend, flagOr(node, "split", true));
}

/// Visits a stage, or each member of a "Sequence" of them.
void forEachStage(std::optional<Node> node, const char* members,
                  const std::function<void(Node, const std::string& type)>& visit)
{
    if (!node)
        return;
    std::size_t stages = 0;
    const std::function<void(Node)> enter = [&](Node stage) {
        if (++stages > maxTokenizerStages)
            throw FormatFault(msg("it has more than %1 stages", maxTokenizerStages));
        const std::string type = textOr(stage, "type");
        if (type != "Sequence")
            return visit(stage, type);
        for (const Node member : need<simdjson::dom::array>(stage, members))
            enter(member);
    };
    enter(*node);
}

TokenId tokenId(Node node)
{
    const std::int64_t id = node;
    if (id < 0 || id >= maxTokenIds)
        throw FormatFault(msg("it has the impossible token id %1", id));
    return static_cast<TokenId>(id);
}

PairFormat readTemplate(Node node)
{
    PairFormat format;
    TokenIds* const parts[] = {&format.before, &format.between, &format.after};
    std::size_t part = 0;
    for (const Node item : need<simdjson::dom::array>(node, "pair")) {
        if (const auto sequence = child(item, "Sequence")) {
            if (part == 2 || textOr(*sequence, "id") != (part == 0 ? "A" : "B"))
                unsupported(msg("pair template"), simdjson::minify(need<Node>(node, "pair")));
            format.secondSegment = need<std::int64_t>(*sequence, "type_id") == 1;
            ++part;
            continue;
        }
        const std::string name = textOr(need<Node>(item, "SpecialToken"), "id");
        const Node token = need<Node>(need<Node>(node, "special_tokens"), name.c_str());
        for (const Node id : need<simdjson::dom::array>(token, "ids"))
            parts[part]->push_back(tokenId(id));
        if (format.specialTokens() > maxPairTokens)
            throw FormatFault(msg("its pair template has more than %1 tokens", maxPairTokens));
    }
    return format;
}

void readPairFormat(Node node, const std::string& type, PairFormat& format)
{
    const auto special = [&](const char* key) { return tokenId(need<Node>(node, key).at(1)); };
    if (type == "TemplateProcessing")
        format = readTemplate(node);
    else if (type == "BertProcessing")
        format = PairFormat::bert(special("cls"), special("sep"));
    else if (type == "RobertaProcessing")
        format = PairFormat::roberta(special("cls"), special("sep"));
    else if (type != "ByteLevel")
        unsupported(msg("post-processor"), type);
}

TokenizerPieces readModelPieces(Node node)
{
    // Older files do not name the type.
    const char* guess = child(node, "merges")                  ? "BPE"
                        : need<Node>(node, "vocab").is_array() ? "Unigram"
                                                               : "WordPiece";
    const std::string type = textOr(node, "type", guess);
    TokenizerPieces pieces;
    if (type == "Unigram") {
        pieces.kind = ModelKind::Unigram;
        const auto entries = need<simdjson::dom::array>(node, "vocab");
        pieces.vocabulary.reserve(entries.size());
        for (const Node entry : entries)
            pieces.addScored(std::string_view(entry.at(0)), entry.at(1));
        return pieces;
    }
    if (type != "BPE" && type != "WordPiece")
        unsupported(msg("model"), type);
    pieces.kind = type == "BPE" ? ModelKind::Bpe : ModelKind::WordPiece;
    const auto entries = need<simdjson::dom::object>(node, "vocab");
    pieces.vocabulary.reserve(entries.size());
    for (const auto entry : entries)
        pieces.vocabulary.add(entry.key, entry.value);
    if (type == "WordPiece")
        return pieces;
    for (const Node merge : need<simdjson::dom::array>(node, "merges")) {
        if (merge.is_array())
            pieces.merges.emplace_back(std::string_view(merge.at(0)),
                                       std::string_view(merge.at(1)));
        else
            pieces.merges.push_back(parseMerge(merge));
    }
    return pieces;
}

std::unique_ptr<WordModel> readWordModel(Node node)
{
    TokenizerPieces pieces = readModelPieces(node);
    const bool byteFallback = flagOr(node, "byte_fallback", false);
    if (pieces.kind == ModelKind::Unigram) {
        const auto unknown = child(node, "unk_id");
        return makeUnigram(std::move(pieces.vocabulary),
                           {std::move(pieces.scores),
                            unknown ? std::optional(tokenId(*unknown)) : std::nullopt,
                            byteFallback});
    }
    const std::string unknown = textOr(node, "unk_token");
    const std::string prefix = insertionOr(node, "continuing_subword_prefix");
    if (pieces.kind == ModelKind::WordPiece)
        return makeWordPiece(
            std::move(pieces.vocabulary),
            {unknown, prefix, need<std::uint64_t>(node, "max_input_chars_per_word")});
    return makeBpe(std::move(pieces.vocabulary),
                   {.merges = std::move(pieces.merges),
                    .unknown = unknown,
                    .continuationPrefix = prefix,
                    .endSuffix = insertionOr(node, "end_of_word_suffix"),
                    .fuseUnknown = flagOr(node, "fuse_unk", false),
                    .byteFallback = byteFallback,
                    .wholeWordsFirst = flagOr(node, "ignore_merges", false)});
}

PairFormat readPostProcessor(Node root)
{
    PairFormat format;
    forEachStage(child(root, "post_processor"), "processors",
                 [&](Node node, const std::string& type) { readPairFormat(node, type, format); });
    return format;
}

std::vector<AddedToken> readAddedTokens(Node root)
{
    std::vector<AddedToken> tokens;
    if (!child(root, "added_tokens"))
        return tokens;
    for (const Node token : need<simdjson::dom::array>(root, "added_tokens"))
        tokens.push_back({textOr(token, "content"), tokenId(need<Node>(token, "id")),
                          flagOr(token, "single_word", false), flagOr(token, "lstrip", false),
                          flagOr(token, "rstrip", false), flagOr(token, "normalized", false),
                          flagOr(token, "special", false)});
    return tokens;
}

Node parseTokenizerJson(simdjson::dom::parser& parser, const Path& file)
{
    std::string text = readFile(file);
    text.erase(0, markLength(text));
    return parser.parse(text);
}

} // namespace

TokenizerStages readTokenizerJson(const Path& file)
{
    simdjson::dom::parser parser;
    const Node root = parseTokenizerJson(parser, file);
    TokenizerStages stages{.model = readWordModel(need<Node>(root, "model"))};
    forEachStage(child(root, "normalizer"), "normalizers", [&](Node node, const std::string& type) {
        if (type != "Precompiled" || !textOr(node, "precompiled_charsmap").empty())
            stages.normalizers.push_back(readNormalizer(node, type));
    });
    forEachStage(child(root, "pre_tokenizer"), "pretokenizers",
                 [&](Node node, const std::string& type) {
                     stages.splitters.push_back(readSplitter(node, type));
                     stages.byteLevel = stages.byteLevel || type == "ByteLevel";
                 });
    stages.pairFormat = readPostProcessor(root);
    stages.addedTokens = readAddedTokens(root);
    return stages;
}

TokenizerPieces readJsonPieces(const Path& file)
{
    simdjson::dom::parser parser;
    const Node root = parseTokenizerJson(parser, file);
    TokenizerPieces pieces = readModelPieces(need<Node>(root, "model"));
    forEachStage(child(root, "normalizer"), "normalizers", [&](Node node, const std::string& type) {
        if (type == "Precompiled" && pieces.characterMap.empty())
            pieces.characterMap = decodeBase64(textOr(node, "precompiled_charsmap"));
    });
    pieces.pairFormat = readPostProcessor(root);
    pieces.addedTokens = readAddedTokens(root);
    return pieces;
}

} // namespace lathe
