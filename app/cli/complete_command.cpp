#include "command_line.h"

#include "base/strings.h"
#include "jobs/examples.h"

#include <iostream>

namespace lathe::cli {
namespace {

/// Follows the words of an unfinished command line through the description of the commands.
class Completion {
public:
    explicit Completion(const CLI::App& app) : m_commands{&app} {}

    void take(const std::string& word)
    {
        if (word == "=" && m_awaited != nullptr) // bash cuts --step=3 into three words
            return;
        if (const CLI::Option* flag = std::exchange(m_awaited, nullptr)) {
            if (flag->check_name("--workspace"))
                m_arguments.workspace = word;
        } else if (word.starts_with('-') && word != "-") {
            for (const CLI::Option* option : flags()) {
                if (option->check_name(word) && option->get_items_expected_max() > 0)
                    m_awaited = option;
            }
        } else if (const auto named = m_commands.back()->get_subcommands(
                       [&](const CLI::App* command) { return command->check_name(word); });
                   !named.empty()) {
            m_commands.push_back(named.front());
        } else {
            ++m_subjects;
        }
    }

    /// The completions of a word that begins with `start`. Where there are none, the shell offers
    /// files.
    std::vector<std::string> candidates(const std::string& start) const
    {
        if (m_awaited != nullptr)
            return choicesOf(*m_awaited);
        std::vector<std::string> words;
        if (start.starts_with('-')) {
            for (const CLI::Option* option : flags())
                words.push_back("--" + option->get_lnames().at(0));
            return words;
        }
        for (const CLI::App* command : listedCommands(*m_commands.back()))
            words.push_back(command->get_name());
        const auto subjects = m_commands.back()->get_options(
            [](const CLI::Option* option) { return option->get_positional(); });
        if (m_subjects < subjects.size())
            return valuesFor(subjects[m_subjects]->get_name(true), start);
        if (!subjects.empty() && subjects.back()->get_items_expected_max() > 1)
            return valuesFor(subjects.back()->get_name(true), start);
        return words;
    }

private:
    std::vector<const CLI::Option*> flags() const
    {
        std::vector<const CLI::Option*> all;
        for (const CLI::App* command : m_commands) {
            const auto own = command->get_options(
                [](const CLI::Option* option) { return option->nonpositional(); });
            all.insert(all.end(), own.begin(), own.end());
        }
        return all;
    }

    /// A flag's choices. CLI11 gives them only as text, such as "TEXT:{train,test}".
    static std::vector<std::string> choicesOf(const CLI::Option& option)
    {
        const std::string type = option.get_type_name();
        const std::size_t open = type.find('{');
        if (open == std::string::npos)
            return {};
        return splitAt(type.substr(open + 1, type.find('}') - open - 1), ',');
    }

    std::vector<std::string> valuesFor(const std::string& subject, const std::string& start) const
    {
        std::vector<std::string> words;
        if (subject == "NAME") {
            for (const Example& example : examples())
                words.emplace_back(example.name);
        } else if (subject == "JOB-TYPE") {
            for (const JobType& type : jobTypes())
                words.emplace_back(type.name);
        } else if ((subject == "RUN" || (subject == "RUN-or-PATH" && !start.empty())) &&
                   !chosenWorkspace(m_arguments.workspace).isRemote()) { // Tab must not log in
            for (const RunSummary& run : m_arguments.open()->list())
                words.push_back(run.id);
        }
        return words;
    }

    std::vector<const CLI::App*> m_commands; ///< from the program down to the subcommand
    const CLI::Option* m_awaited = nullptr;  ///< the flag whose value comes next
    std::size_t m_subjects = 0;
    Arguments m_arguments;
};

} // namespace

/// Standard input has the words after "lathe", one on each line, up to the one being typed. As
/// arguments they would be taken for our own flags.
int completeCommand(const Arguments&)
{
    const DescribedCommands described;
    Completion completion(described.app);
    std::string last;
    std::getline(std::cin, last);
    for (std::string word; std::getline(std::cin, word); last = word)
        completion.take(last);
    std::set<std::string> seen;
    for (const std::string& word : completion.candidates(last)) {
        if (word.starts_with(last) && seen.insert(word).second)
            std::cout << word << '\n';
    }
    return 0;
}

} // namespace lathe::cli
