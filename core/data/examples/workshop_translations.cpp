#include "data/examples/workshop_translations.h"

#include "base/random.h"
#include "base/strings.h"

#include <vector>

namespace lathe {

std::string generateWorkshopTranslations(std::int64_t rows, std::int64_t seed)
{
    // Bars separate a slot's choices, and equals signs separate each choice's languages.
    const std::vector<std::pair<std::string, std::string_view>> slots{
        {"{S}", "The {p} {v} the {o} {w}.={p}は{w}{o}を{v}。=Der {p} {v} {w} {o}.|"
                "The {p} {v} the {o} {t}.={p}は{t}{o}を{v}。=Der {p} {v} {t} {o}.|"
                "The {p} {v} the {o} and the {q}.={p}は{o}と{q}を{v}。=Der {p} {v} {o} und {q}.|"
                "Who {v} the {o} {w} {t}?=誰が{t}{w}{o}を{v}か。=Wer {v} {t} {w} {o}?"},
        {"{p}", "turner=旋盤工=Dreher|apprentice=見習い=Lehrling|carpenter=大工=Zimmermann|"
                "engineer=技師=Ingenieur|"
                "painter=画家=Maler|teacher=先生=Lehrer|shop owner=店主=Inhaber|boat "
                "builder=船大工=Bootsbauer|"
                "watch maker=時計職人=Uhrmacher|night guard=夜警=Nachtwächter"},
        {"{v}",
         "cleans=洗います=reinigt|paints=塗ります=streicht|buys=買います=kauft|sells=売ります="
         "verkauft|"
         "measures=測ります=misst|repairs=直します=repariert|looks for=探します=sucht|looks "
         "at=見ます=betrachtet|"
         "looks after=手入れします=pflegt|takes apart=分解します=zerlegt|takes "
         "away=片付けます=entfernt|"
         "puts together=組み立てます=montiert|throws away=捨てます=entsorgt|takes=取ります=nimmt"},
        {"{w}", "in the workshop=工房で=in der Werkstatt|in the garden=庭で=im Garten|at "
                "school=学校で=in der Schule|"
                "at home=家で=zu Hause|at the station=駅で=am Bahnhof|in the living room=居間で=im "
                "Wohnzimmer|"
                "in the car park=駐車場で=auf dem Parkplatz|in the park=公園で=im Park"},
        {"{t}",
         "today=今日=heute|every day=毎日=täglich|at night=夜に=nachts|at once=すぐに=sofort|"
         "at last=ついに=endlich|once more=もう一度=noch einmal|now and "
         "then=時々=manchmal|now=今=jetzt"},
        {"{o}",
         "table=机=den Tisch|saw=のこぎり=die Säge|band=ベルト=das Band|band saw=帯鋸=die Bandsäge|"
         "table saw=丸鋸盤=die Tischkreissäge|spirit level=水準器=die Wasserwaage|ball=球=die "
         "Kugel|"
         "ball bearing=ベアリング=das Kugellager|box=箱=die Kiste|gear=歯車=das Zahnrad|gear "
         "box=変速機=das Getriebe|"
         "tool box=道具箱=den Werkzeugkasten|tool=道具=das Werkzeug|chair=椅子=den "
         "Stuhl|wheel=車輪=das Rad|"
         "wheel chair=車椅子=den Rollstuhl|steering wheel=ハンドル=das Lenkrad|screw=ねじ=die "
         "Schraube|"
         "screw driver=ドライバー=den Schraubendreher|car=自動車=das Auto|boat=船=das "
         "Boot|watch=腕時計=die Uhr|"
         "sand paper=紙やすり=das Schleifpapier|paper=紙=das Papier|bowl=お椀=die "
         "Schale|lathe=旋盤=die Drehbank"}};
    Random random{seed};
    std::string table = "en\tja\tde\n";
    for (std::int64_t row = 0; row < rows; ++row) {
        std::vector<std::string> texts(3, "{S}");
        const auto fill = [&](const std::string& slot, std::string_view choices) {
            const std::vector<std::string> all = splitAt(choices, '|');
            const std::vector<std::string> words = splitAt(all[random.below(all.size())], '=');
            for (std::size_t language = 0; language < texts.size(); ++language)
                texts[language] = replaced(texts[language], slot, words.at(language));
        };
        for (const auto& [slot, choices] : slots)
            fill(slot, choices);
        fill("{q}", slots.back().second);
        table += joined(texts, "\t") + "\n";
    }
    return table;
}

} // namespace lathe
