#include "commands.h"
#include "terminal.h"

#include "system/line_reader.h"
#include "workspace/api/tokenizer_questions.h"

#include <iostream>

namespace lathe::cli {
namespace {

/// Tokenizing a line takes about 50 times its size in memory.
constexpr std::uint64_t mostTokenizedLineBytes = 4'000'000;

std::string outputLine(const TokenIds& ids, bool json)
{
    std::string text;
    for (const TokenId id : ids)
        text.append(text.empty() ? "" : json ? "," : " ").append(std::to_string(id));
    return json ? "[" + text + "]" : text;
}

std::string outputLine(const std::string& explanation, bool)
{
    return explanation;
}

/// Sends the lines of standard input to the workspace in batches of about `batchBytes`, and prints
/// the answers. `Question` is TokenizeLines or ExplainLines.
template <typename Question>
void printTokenizedInput(Workspace& workspace, Question batch, std::size_t batchBytes, bool json)
{
    std::string all; // JSON is held back, so that a refusal is the only JSON value
    const auto sendBatch = [&] {
        while (!batch.lines.empty()) {
            const auto answers = workspace.inspect(batch);
            for (const auto& answer : answers) {
                if (json)
                    all.append(all.empty() ? "" : ",").append(outputLine(answer, json));
                else
                    std::cout << outputLine(answer, json) << '\n';
            }
            batch.lines.erase(batch.lines.begin(), batch.lines.begin() + std::ssize(answers));
        }
    };
    LineReader lines = LineReader::ofStandardInput(mostTokenizedLineBytes);
    const auto readLine = [&](std::string& line) {
        try {
            return lines.next(line);
        } catch (const Error&) {
            sendBatch(); // the lines before a bad one are still printed
            throw;
        }
    };
    // A person or a program may wait for one line's tokens before it writes the next line.
    std::error_code unknown;
    const bool interactive = !json && !std::filesystem::is_regular_file("/dev/stdin", unknown);
    std::size_t bytes = 0;
    for (std::string line; readLine(line);) {
        batch.lines.push_back(line);
        bytes += line.size() + sizeof(std::string);
        if (bytes >= batchBytes || (interactive && !lines.hasBufferedLine())) {
            sendBatch();
            bytes = 0;
        }
    }
    sendBatch();
    if (json)
        std::cout << '[' << all << "]\n";
}

} // namespace

int tokenizeCommand(const Arguments& given)
{
    const auto [workspace, arguments] = given.openForFiles(WorkspaceUse::FilesOnly);
    const OpenLineTokenizer tokenizer{arguments.subject, arguments.language, arguments.explain};
    workspace->inspect(tokenizer, ProgressLine().asProgress());

    std::ios::sync_with_stdio(false);
    // An explanation is some hundred times as long as its line, so its batches are smaller.
    if (arguments.explain)
        printTokenizedInput(*workspace, ExplainLines{tokenizer}, 1 << 15, arguments.json);
    else
        printTokenizedInput(*workspace, TokenizeLines{tokenizer}, 1 << 20, arguments.json);
    return 0;
}

} // namespace lathe::cli
