#include "commands.h"
#include "terminal.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "workspace/api/run_questions.h"

#include <iostream>

namespace lathe::cli {
namespace {

int listMediaTags(Workspace& workspace, const std::string& run, const std::vector<MediaTag>& tags,
                  bool json)
{
    Json list = Json::array();
    Rows rows{{"TAG", "KIND", "STEPS", "LAST STEP"}};
    for (const MediaTag& tag : tags) {
        const std::vector<std::int64_t> steps = workspace.inspect(ListMedia{run, tag}).steps;
        list.push_back({{"tag", tag.name}, {"kind", mediaKindName(tag.kind)}, {"steps", steps}});
        rows.push_back({tag.name, mediaKindName(tag.kind), std::to_string(steps.size()),
                        steps.empty() ? "" : std::to_string(steps.back())});
    }
    if (json)
        printJson(list);
    else if (tags.empty())
        std::cout << "The run has logged no image, text or histogram.\n";
    else
        printTable(rows);
    return 0;
}

std::vector<std::string> saveImages(const ReadMedia::Found& found, const Path& folder)
{
    createFolders(folder);
    std::vector<std::string> files;
    for (const std::string& image : found.content.images) {
        const char* suffix = image.starts_with("GIF")    ? ".gif"
                             : image.starts_with('\xFF') ? ".jpg"
                                                         : ".png";
        files.push_back(folder /
                        (std::to_string(found.step) + "-" + std::to_string(files.size()) + suffix));
        replaceFile(files.back(), image);
    }
    return files;
}

} // namespace

int mediaCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string run = arguments.runIn(*workspace).id;
    const std::vector<MediaTag> tags = workspace->inspect(ListMedia{run}).tags;
    if (arguments.tag.empty())
        return listMediaTags(*workspace, run, tags, arguments.json);
    const auto tag = std::ranges::find(tags, arguments.tag, &MediaTag::name);
    const auto found =
        tag == tags.end()
            ? std::nullopt
            : workspace->inspect(ReadMedia{run, *tag, arguments.step.value_or(INT64_MAX)});
    if (!found || found->step != arguments.step.value_or(found->step))
        throw InputError(msg("The run %1 has nothing under %2 at that step. See lathe media %1.",
                             run, inQuotes(arguments.tag)));
    if (tag->kind == MediaKind::Image && arguments.folder.empty())
        throw InputError(
            msg("%1 has images. Give a folder for them with --to.", inQuotes(arguments.tag)));
    const MediaContent& content = found->content;
    const auto files = content.images.empty() ? std::vector<std::string>()
                                              : saveImages(*found, arguments.localTarget());
    if (arguments.json) {
        printJson({{"step", found->step},
                   {"text", content.text},
                   {"images", files},
                   {"edges", content.edges},
                   {"counts", content.counts}});
        return 0;
    }
    if (tag->kind != MediaKind::Histogram) {
        std::cout << printableLines(files.empty() ? content.text : joined(files, "\n")) << '\n';
        return 0;
    }
    std::cout << "from,to,count\n";
    for (std::size_t i = 0; i < content.counts.size() && i + 1 < content.edges.size(); ++i)
        std::cout << formatNumber(content.edges[i]) << ',' << formatNumber(content.edges[i + 1])
                  << ',' << formatNumber(content.counts[i]) << '\n';
    return 0;
}

} // namespace lathe::cli
