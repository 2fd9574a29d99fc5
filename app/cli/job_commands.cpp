#include "commands.h"
#include "terminal.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/examples.h"

#include <iostream>

namespace lathe::cli {
namespace {

Json optionsAsJson(const JobType& type)
{
    Json options = Json::array();
    for (const OptionInfo& option : type.options)
        options.push_back({{"key", option.key},
                           {"takes", option.expectation().english()},
                           {"default", option.defaultValue},
                           {"required", option.isRequired},
                           {"changeable", !option.decidesResult},
                           {"help", option.help.english()}});
    return options;
}

void printOptionsAsMarkdown(const JobType& type)
{
    std::cout << "\n## " << type.name << "\n\n"
              << type.summary.english()
              << "\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n";
    for (const OptionInfo& option : type.options) {
        const Json& fallback = option.defaultValue;
        std::cout << "| `" << option.key << (option.decidesResult ? "` | " : "` * | ")
                  << (option.isRequired    ? "required"
                      : fallback.is_null() ? ""
                                           : std::string(trimmed(dumpYamlInline(fallback))))
                  << " | " << option.expectation().english() << " | " << option.help.english()
                  << " |\n";
    }
}

} // namespace

int checkCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    Job job = arguments.readJob(*workspace);
    for (const std::string& setting : arguments.launch.settings)
        job.apply(setting, ".");
    const CheckReport report = workspace->check(job, ProgressLine().asProgress()).report;

    Json rows = Json::object();
    Json classes = Json::object();
    Rows table;
    for (std::size_t i = 0; i < report.rows.size(); ++i) {
        const auto& [split, count] = report.rows[i];
        std::vector<std::string> counts;
        for (std::size_t label = 0; label < report.classes.size(); ++label) {
            classes[split][report.classes[label]] = report.classCounts[i][label];
            counts.push_back(report.classes[label] + ": " +
                             std::to_string(report.classCounts[i][label]));
        }
        rows[split] = count;
        table.push_back({split, countOf(count, "row").english() +
                                    (counts.empty() ? "" : " (" + joined(counts, ", ") + ")")});
    }
    if (arguments.json) {
        printJson({{"rows", rows},
                   {"classes", classes},
                   {"steps", report.steps},
                   {"disk_bytes", report.diskBytes > 0 ? Json(report.diskBytes) : Json()},
                   {"memory_bytes", report.memoryBytes > 0 ? Json(report.memoryBytes) : Json()},
                   {"notes", inEnglish(report.notes)},
                   {"warnings", inEnglish(report.warnings)}});
        return 0;
    }
    if (report.steps > 0)
        table.push_back({"steps", std::to_string(report.steps)});
    if (report.diskBytes > 0)
        table.push_back({"disk", "about " + formatBytes(report.diskBytes)});
    if (report.memoryBytes > 0)
        table.push_back({"memory", "about " + formatBytes(report.memoryBytes)});
    for (const std::string& note : inEnglish(report.notes))
        table.push_back({"note", note});
    for (const std::string& warning : inEnglish(report.warnings))
        table.push_back({"warning", warning});
    printTable(table);
    return 0;
}

int exampleCommand(const Arguments& arguments)
{
    if (!arguments.subject.empty()) {
        const Path job = writeExample(
            arguments.subject, isMarkedRemote(arguments.folder) ? arguments.localTarget().string()
                               : arguments.folder.empty()       ? arguments.subject
                                                                : arguments.folder);
        printAnswer(arguments.json, {{"job", resolvePath(job, ".").string()}},
                    "Wrote the example. Start it with: lathe run " + shellWord(job.string()));
        return 0;
    }
    Json all = Json::array();
    Rows table;
    for (const Example& example : examples()) {
        all.push_back({{"name", example.name}, {"summary", example.summary.english()}});
        table.push_back({example.name, example.summary.english()});
    }
    if (arguments.json)
        printJson(all);
    else
        printTable(table);
    return 0;
}

int optionsCommand(const Arguments& arguments)
{
    const std::vector<JobType> types =
        arguments.subject.empty() ? jobTypes() : std::vector{jobType(arguments.subject)};
    if (arguments.json) {
        Json all;
        for (const JobType& type : types)
            all[type.name] = optionsAsJson(type);
        printJson(all);
        return 0;
    }
    std::cout << "# Job options\n\n`lathe options` prints this page. A key marked * may change on "
                 "resume, as long as the content\nthat it points to is the same.\n";
    std::ranges::for_each(types, printOptionsAsMarkdown);
    return 0;
}

} // namespace lathe::cli
