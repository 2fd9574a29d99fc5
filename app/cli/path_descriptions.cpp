#include "path_descriptions.h"
#include "model_descriptions.h"
#include "run_text.h"
#include "terminal.h"

#include "base/strings.h"
#include "workspace/api/path_questions.h"

namespace lathe::cli {
namespace {

void printDescription(const Json& description, bool json, const Rows& more)
{
    if (json)
        return printJson(description);
    Rows facts;
    for (const auto& [name, value] : description.items()) {
        if (name == "splits") {
            for (const auto& [split, metrics] : value.items())
                facts.push_back({split, metricText(metrics)});
        } else if (name != "sentence") {
            facts.push_back(
                {name, value.is_string() ? value.get<std::string>() : metricText(value)});
        }
    }
    facts.insert(facts.end(), more.begin(), more.end());
    printTable(facts);
}

Rows addSentence(const StoredSentence& sentence, const Arguments& arguments, Json& description)
{
    const std::uint64_t index = arguments.sentence.value_or(0);
    const Json row = Json::parse(sentence.row.value_or("null"), nullptr, false);
    description["sentence"] = {{"split", arguments.split},
                               {"index", index},
                               {"ids", sentence.ids},
                               {"pieces", sentence.text ? Json(sentence.pieces) : Json()},
                               {"text", sentence.text ? Json(*sentence.text) : Json()},
                               {"source", sentence.source},
                               {"row_position", sentence.rowPosition},
                               {"row", row.is_discarded() ? Json(sentence.row.value_or("")) : row},
                               {"notes", inEnglish(sentence.notes)}};
    Rows facts{{},
               {"sentence", std::to_string(index) + " of " + arguments.split + ", from " +
                                inQuotes(sentence.source)},
               {"ids", replaced(dumpJson(sentence.ids, -1), ",", ", ")}};
    if (sentence.text)
        facts.insert(facts.end(),
                     {{"pieces", joined(sentence.pieces, " ")}, {"text", *sentence.text}});
    facts.push_back({"row", "at byte " + std::to_string(sentence.rowPosition) +
                                (sentence.row ? ": " + *sentence.row : "")});
    for (const std::string& note : inEnglish(sentence.notes))
        facts.push_back({"note", note});
    return facts;
}

} // namespace

bool describeUnlessTable(Workspace& workspace, const Arguments& arguments)
{
    const std::string location = arguments.locate(workspace);
    const auto split = static_cast<std::size_t>(std::ranges::find(splitNames, arguments.split) -
                                                splitNames.begin());
    auto [kind, facts, sentence] =
        workspace.inspect(DescribePath{location,
                                       !arguments.against.empty() || arguments.statistics,
                                       {arguments.corpus, arguments.nla.tokenizer},
                                       split,
                                       arguments.sentence});
    if (kind == PathDescription::Kind::Artifact) {
        describeArtifact(workspace, location, facts, arguments);
    } else if (kind == PathDescription::Kind::Text) {
        const Rows more = sentence ? addSentence(*sentence, arguments, facts) : Rows();
        printDescription(facts, arguments.json, more);
    }
    return kind != PathDescription::Kind::Table;
}

} // namespace lathe::cli
