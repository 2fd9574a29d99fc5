#include "command_line.h"
#include "terminal.h"

#include "base/secrets/secrets.h"
#include "base/strings.h"
#include "workspace/ssh/askpass.h"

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

/// Prints a refusal with the key that it blames, and a question with its choices too.
int refuse(const InputError& error, bool json)
{
    Json fields{{"error", error.what()}};
    if (!error.key().empty())
        fields["key"] = error.key();
    if (!error.choices().empty())
        fields["choices"] = error.choices();
    if (json)
        printJson(fields);
    std::cerr << "lathe: " << printableLines(error.what()) << '\n';
    if (!error.choices().empty())
        std::cerr << "Add one of these to the command, or put it in the job file:\n";
    for (const std::string& choice : error.choices())
        std::cerr << "  --set " << printable(shellWord(error.key() + "=" + choice)) << '\n';
    return 2;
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
        return report(maskedText(error.what()) + ". See lathe --help.", json, 2);
    } catch (const InputError& error) {
        return refuse(error, json);
    } catch (const Cancelled&) {
        return report("Interrupted before the run was started.", json, 2);
    } catch (const std::bad_alloc&) {
        return report("The input needs more memory than this process may use. Use a part of it, or "
                      "raise the limit.",
                      json, 2);
    } catch (const std::exception& error) {
        return report(error.what(), json, 1);
    }
}

} // namespace

} // namespace lathe::cli

int main(int count, char** words)
{
    if (lathe::isAskpassHelper() && count == 2)
        return lathe::runAskpassHelper(words[1]);
    return lathe::cli::dispatch(count, words);
}
