#include "command_line.h"

#include "base/strings.h"
#include "base/version.h"

#include <iostream>

namespace lathe::cli {
namespace {

std::string roff(const std::string& text)
{
    return "\\&" + replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

void printManualOptions(const CLI::App& command)
{
    for (const CLI::Option* option : command.get_options()) {
        if (option == command.get_help_ptr() || option->get_description().empty())
            continue;
        const bool takesValue = option->nonpositional() && option->get_items_expected_max() > 0;
        std::cout << ".TP\n\\fB" << roff(option->get_name()) << "\\fR"
                  << (takesValue ? " \\fI" + roff(option->get_type_name()) + "\\fR" : "") << '\n'
                  << roff(option->get_description()) << ".\n";
    }
}

void printManualCommands(const CLI::App& parent, const std::string& words)
{
    for (const CLI::App* command : listedCommands(parent)) {
        const std::string name = words + " " + command->get_name();
        std::cout << ".SS " << roff(name);
        for (const CLI::Option* option : command->get_options()) {
            const std::string subject = roff(option->get_name(true));
            if (option->get_positional())
                std::cout << (option->get_required() ? " " + subject : " [" + subject + "]");
        }
        std::cout << '\n' << roff(command->get_description()) << ".\n";
        printManualOptions(*command);
        printManualCommands(*command, name);
    }
}

} // namespace

/// Prints the man page, which the packages hold.
int manualCommand(const Arguments&)
{
    const DescribedCommands described;
    std::cout << ".TH LATHE 1 \"\" \"Lathe " << latheVersion() << "\"\n"
              << ".SH NAME\nlathe \\- a workbench for training runs\n"
              << ".SH SYNOPSIS\n\\fBlathe\\fR [\\fIOPTIONS\\fR] [\\fICOMMAND\\fR]\n"
              << ".SH DESCRIPTION\n"
              << roff(described.app.get_description()) << '\n'
              << "RUN is an id, a name, or the start of an id. JOB is a YAML file, or \\- for "
                 "standard input.\n.SH OPTIONS\n";
    printManualOptions(described.app);
    std::cout << ".SH COMMANDS\n";
    printManualCommands(described.app, "lathe");
    std::cout << ".SH SEE ALSO\nThe manual is in share/doc/lathe, beside this page's share/man.\n";
    return 0;
}

} // namespace lathe::cli
