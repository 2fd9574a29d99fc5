#include "data/examples/workshop_notes.h"

#include "base/json.h"
#include "base/random.h"
#include "base/strings.h"

#include <map>

namespace lathe {
namespace {

/// For each letter, the expansions of "{letter}", separated by bars. They may hold such
/// placeholders themselves.
using Grammar = std::map<char, std::string_view>;

std::string expanded(const Grammar& grammar, char rule, Random& random)
{
    if (rule == 'n')
        return std::to_string(2 + random.below(1 + random.below(400)));
    const std::vector<std::string> choices = splitAt(grammar.at(rule), '|');
    // Early choices are the common ones.
    std::string_view rest =
        choices[std::min(random.below(choices.size()), random.below(choices.size()))];
    std::string text;
    for (std::size_t at = 0; (at = rest.find('{')) != rest.npos; rest.remove_prefix(at + 3))
        text.append(rest, 0, at).append(expanded(grammar, rest[at + 1], random));
    return text.append(rest);
}

} // namespace

std::string generateEnglishNotes(std::int64_t lines, std::int64_t seed)
{
    const Grammar grammar{
        {'S', "The {p} {v}ed the {a} {o} {t}.|Our {p} is {v}ing {n} {m} {o}s {w}.|"
              "Nobody has {v}ed these {o}s, because the {k} was too {a}.|"
              "A {a} {m} {o} lies {w}, still un{v}ed.|Did the {p}s re{v} every {o} {t}?|"
              "After {v}ing it {l}, they {v}ed the {o} with a {k}.|Please {v} the {o} {l}!|"
              "It takes {n} minutes to {v} one {o}, and {n} more when the {m} is {a}."},
        {'p', "turner|apprentice|carpenter|engineer|painter|inspector|customer|designer|"
              "blacksmith|toolmaker|watchmaker|supervisor|neighbour|teacher|visitor"},
        {'v', "turn|sand|polish|drill|paint|clean|check|sharpen|fasten|mark|test|weigh|pack|"
              "repair|adjust|harden|smooth|oil|weld|thread|inspect|deliver|straighten|varnish"},
        {'o', "bowl|spindle|handle|wheel|table|chair|bearing|bracket|candlestick|drawer|gear|"
              "pulley|shaft|washer|lever|cabinet|hinge|frame|bolt|spoon|ladder|window|cylinder"},
        {'a', "small|heavy|rough|narrow|bright|crooked|hollow|delicate|wide|dull|warm|brittle|"
              "unfinished|beautiful|lightweight|waterproof|naïve"},
        {'m', "oak|steel|brass|walnut|copper|maple|aluminium|cherry|bronze|plywood|bamboo"},
        {'k', "lathe|chisel|gouge|hammer|file|caliper|grinder|screwdriver|mallet|bandsaw"},
        {'t', "today|yesterday|this morning|before lunch|on Monday|last winter|after midnight|"
              "in {n} seconds|twice a week|during the storm"},
        {'w', "in the workshop|on the bench|behind the door|under the stairs|near the café|"
              "near the cafe\u0301|in room {n}|outside the warehouse"},
        {'l', "carefully|slowly|quickly|gently|evenly|by hand|thoroughly|patiently|once more"}};
    Random random{seed};
    std::string text;
    for (std::int64_t line = 0; line < lines; ++line)
        text += (random.chance(0.01) ? "" : expanded(grammar, 'S', random)) + "\n";
    return text;
}

std::string generateJapaneseNotes(std::int64_t lines, std::int64_t seed)
{
    const Grammar grammar{
        {'S', "{t}、{p}は{w}で{a}{o}を{v}ました。|{p}が{k}で{m}の{o}を{n}個{v}ます。|"
              "この{o}は{a}ので、{l}{v}ましょう。|{w}にある{m}の{o}は、誰が{v}ましたか。|"
              "{p}は{t}、{o}を{v}ながら{k}の使い方を説明しました。|"
              "{a}{o}を{l}{v}たいのですが、{k}が見つかりません。"},
        {'p', "職人|見習い|大工|技師|先生|お客さん|設計者|検査員|隣の人|学生"},
        {'v', "削り|磨き|作り|測り|塗り|直し|運び|調べ|組み立て|仕上げ|洗い|並べ|届け"},
        {'o', "お椀|軸|取っ手|車輪|机|椅子|歯車|引き出し|ねじ|棚|スプーン|はしご|窓枠|ベアリング"},
        {'a', "小さい|重い|新しい|古い|細い|丸い|薄い|硬い|美しい|軽い"},
        {'m', "木|鉄|真鍮|銅|竹|アルミ|ステンレス|桜|ガラス"},
        {'k', "旋盤|のみ|やすり|金づち|ノギス|ドリル|かんな|のこぎり"},
        {'t', "今日|昨日|今朝|先週|月曜日|去年の冬|昼休みに|夜遅く"},
        {'w', "工房|作業台の上|倉庫|二階|学校|{n}号室|駅の近く"},
        {'l', "丁寧に|ゆっくり|すぐに|もう一度|少しずつ|きれいに"}};
    Random random{seed};
    std::string text;
    for (std::int64_t line = 0; line < lines; ++line)
        text += dumpJson({{"doc_id", "note-" + std::to_string(line / 4)},
                          {"text", expanded(grammar, 'S', random)}},
                         -1) +
                "\n";
    return text;
}

} // namespace lathe
