#include "base/strings.h"
#include "fuzz/targets.h"
#include "text/formats/sentence_piece_file.h"
#include "text/inspector.h"

#include <protozero/pbf_writer.hpp>

namespace lathe::fuzz {
namespace {

using namespace std::string_literals;

void useTokenizer(const Path& file)
{
    const Inspector inspector(Tokenizer::load(file));
    const Tokenizer& tokenizer = inspector.tokenizer();
    for (const char* text : {"", "ab a b", " Abab,  12 [X] ba\t", "e\u0301 é 東京▁😀[X]a"}) {
        const TokenIds ids = tokenizer.encode(text);
        for (const TokenId id : ids)
            require(id >= 0 && id < tokenizer.vocabularySize(), "an id is in the vocabulary");
        tokenizer.pairFormat().join(ids, ids, 8);
        const Explanation explanation = inspector.explain(text);
        require(explanation.tokens.size() == ids.size(), "each token is explained");
        disagreements(explanation, explanation);
    }
}

void parseTokenizerJson(std::string_view bytes, const test::Scratch& scratch)
{
    useTokenizer(scratch.write("tokenizer.json", bytes));
}

void parseSentencePiece(std::string_view bytes, const test::Scratch& scratch)
{
    useTokenizer(scratch.write("tokenizer.model", bytes));
}

std::string tokenizerSeed(const std::string& model, const std::vector<std::string>& normalizers,
                          const std::vector<std::string>& splitters, const std::string& processor)
{
    return R"({"model":)" + model + R"(,"normalizer":{"type":"Sequence","normalizers":[)" +
           joined(normalizers, ",") + R"(]},"pre_tokenizer":{"type":"Sequence","pretokenizers":[)" +
           joined(splitters, ",") + R"(]},"post_processor":)" + processor +
           R"(,"added_tokens":[{"id":5,"content":"[X]","single_word":false,"lstrip":true,)"
           R"("rstrip":true,"normalized":false},{"id":6,"content":"ba","normalized":true}]})";
}

/// A seed model whose character map, like that of the unigram tokenizer.json, turns "a" into "é".
std::string sentencePieceSeed(SentencePieceFile::Algorithm algorithm)
{
    std::string bytes;
    protozero::pbf_writer model(bytes);
    const std::pair<const char*, int> pieces[] = {{"<unk>", 2}, {"<s>", 3}, {"[X]", 4}, {"▁", 1},
                                                  {"é", 1},     {"b", 1},   {"éb", 1},  {"▁b", 1}};
    for (const auto& [text, use] : pieces) {
        protozero::pbf_writer piece(model, 1);
        piece.add_string(1, text);
        piece.add_float(2, -1);
        piece.add_int32(3, use);
    }
    protozero::pbf_writer(model, 2).add_int32(3, static_cast<int>(algorithm));
    std::string map = "\0\4\0\0"s + "\0\x80\1\0"s + "\x61\x0D\0\0"s + "\0\0\0\x80"s;
    map.resize(4 + 1024);
    protozero::pbf_writer(model, 3).add_string(2, map + "é\0"s);
    return bytes;
}

} // namespace

Target tokenizerJsonTarget()
{
    const std::string mapping =
        R"({"type":"Precompiled","precompiled_charsmap":"AAQAAACAAQBhDQAAAAAAgAAA)" +
        std::string(1344, 'A') + R"(AADDqQAA"})";
    const std::string vocabulary = R"("vocab":{"?":0,"a":1,"b":2,"ab":3,"#b":4},"unk_token":"?",)";
    return {
        "tokenizer_json",
        parseTokenizerJson,
        {tokenizerSeed(R"({"type":"WordPiece",)" + vocabulary +
                           R"("continuing_subword_prefix":"#","max_input_chars_per_word":9})",
                       {R"({"type":"BertNormalizer","lowercase":true})"},
                       {R"({"type":"BertPreTokenizer"})"},
                       R"({"type":"BertProcessing","cls":["a",1],"sep":["b",2]})"),
         tokenizerSeed(R"({"type":"BPE",)" + vocabulary +
                           R"("merges":["a b",["a","b"]],"fuse_unk":true,"byte_fallback":true,)"
                           R"("end_of_word_suffix":"","ignore_merges":false})",
                       {R"({"type":"NFKC"})", R"({"type":"Prepend","prepend":"▁"})",
                        R"({"type":"Replace","pattern":{"Regex":" +"},"content":" "})"},
                       {R"({"type":"Split","pattern":{"Regex":"\\w+|."},"behavior":"Isolated"})",
                        R"({"type":"Digits"})", R"({"type":"ByteLevel","use_regex":true})"},
                       R"({"type":"RobertaProcessing","cls":["a",1],"sep":["b",2]})"),
         tokenizerSeed(R"({"unk_id":0,"vocab":[["?",0],["▁",-1],["é",-2],["b",-2.5],["éb",-3]]})",
                       {mapping, R"({"type":"Strip","strip_left":true,"strip_right":true})"},
                       {R"({"type":"Whitespace"})",
                        R"({"type":"Punctuation","behavior":"MergedWithNext"})",
                        R"({"type":"Metaspace","replacement":"▁","prepend_scheme":"first"})"},
                       R"({"type":"TemplateProcessing","special_tokens":{"s":{"ids":[1]}},"pair":[)"
                       R"({"SpecialToken":{"id":"s"}},{"Sequence":{"id":"A","type_id":0}},)"
                       R"({"Sequence":{"id":"B","type_id":1}}]})"),
         tokenizerSeed("{" + vocabulary + R"("max_input_chars_per_word":99})",
                       {mapping, R"({"type":"StripAccents"})"},
                       {R"({"type":"Split","pattern":{"Regex":"\\S"},"behavior":"Contiguous"})"},
                       "null")}};
}

Target sentencePieceTarget()
{
    using Algorithm = SentencePieceFile::Algorithm;
    return {"sentencepiece",
            parseSentencePiece,
            {sentencePieceSeed(Algorithm::Unigram), sentencePieceSeed(Algorithm::Bpe),
             sentencePieceSeed(Algorithm::Character)}};
}

} // namespace lathe::fuzz
