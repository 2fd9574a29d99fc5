#include "command_line.h"
#include "terminal.h"

#include <iostream>

namespace lathe::cli {
namespace {

int report(const std::string& message, bool json, int status)
{
    if (json)
        printJson({{"error", message}});
    std::cerr << "lathe: " << printableLines(message) << '\n';
    return status;
}

int dispatch(int count, char** words)
{
    const bool json = std::find(words, words + count, std::string_view("--json")) != words + count;
    try {
        DescribedCommands line;
        try {
            line.app.parse(count, words);
        } catch (const CLI::Success& request) {
            return line.app.exit(request);
        }
        const int status = line.chosen(line.arguments);
        if (!std::cout.flush())
            throw systemError("Cannot write", "standard output");
        return status;
    } catch (const CLI::ParseError& error) {
        return report(std::string(error.what()) + ". See lathe --help.", json, 2);
    } catch (const InputError& error) {
        return report(error.what(), json, 2);
    } catch (const Cancelled&) {
        return report("Interrupted before the run was started.", json, 2);
    } catch (const std::exception& error) {
        return report(error.what(), json, 1);
    }
}

} // namespace

} // namespace lathe::cli

int main(int count, char** words)
{
    return lathe::cli::dispatch(count, words);
}
