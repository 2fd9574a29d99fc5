#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lathe {

/// Words for the user, as a value: a key, its arguments, and the job option that it points at. The
/// command line shows english(), and the window looks each key up in its own language.
///
/// A key is the English wording, with %1 to %9 where the arguments go. Make one with msg().
class Message {
public:
    enum class Kind {
        Verbatim, ///< text() is shown as it is: a name, a path, a number, another program's words
        Template, ///< text() is a key, with one place for each argument
        List      ///< text() is a key with two places, which joins each argument to the next
    };

    Message() = default;
    Message(Kind kind, std::string text, std::vector<Message> arguments)
        : m_kind(kind), m_text(std::move(text)), m_arguments(std::move(arguments))
    {
    }

    Kind kind() const { return m_kind; }
    const std::string& text() const { return m_text; }
    const std::vector<Message>& arguments() const { return m_arguments; }
    bool empty() const { return m_text.empty(); }

    /// The job option that it is about, such as "data.train", or "".
    const std::string& option() const { return m_option; }
    Message pointingAt(std::string option) const;

    std::string english() const;
    /// With each key replaced by what `translate` gives for it. `append` adds one piece of text to
    /// those before it, for a language whose spacing depends on what meets.
    std::string rendered(const std::function<std::string(const std::string&)>& translate,
                         const std::function<void(std::string&, std::string_view)>& append) const;

    /// With `edit` applied, such as the masking of secrets. It stays translatable unless the edit
    /// reaches across its arguments.
    Message edited(const std::function<std::string(const std::string&)>& edit) const;

    bool operator==(const Message&) const = default;

private:
    Kind m_kind = Kind::Verbatim;
    std::string m_text;
    std::vector<Message> m_arguments;
    std::string m_option;
};

/// Text that is never translated, such as a user's value or another program's words.
inline Message verbatim(std::string_view text)
{
    return {Message::Kind::Verbatim, std::string(text), {}};
}

/// A string literal with exactly the places %1 to %`Count`. Any other fails to compile.
template <std::size_t Count>
struct MessageKey {
    consteval MessageKey(const char* literal) : text(literal)
    {
        unsigned places = 0;
        for (std::size_t at = 0; at + 1 < text.size(); ++at) {
            if (text[at] == '%' && text[at + 1] >= '1' && text[at + 1] <= '9')
                places |= 1U << (text[at + 1] - '1');
        }
        if (places != (1U << Count) - 1)
            placesDifferFromArguments();
    }

    static void placesDifferFromArguments();

    std::string_view text;
};

/// What msg() takes as an argument: a message, text, a path or a whole number.
struct MessageArgument {
    MessageArgument(Message nested) : message(std::move(nested)) {}
    MessageArgument(const std::string& text);
    MessageArgument(std::string_view text);
    MessageArgument(const char* text);
    MessageArgument(char character);
    MessageArgument(const std::filesystem::path& path);
    template <std::integral Number>
    requires(!std::same_as<Number, bool>) MessageArgument(Number number)
        : MessageArgument(std::to_string(number))
    {
    }
    MessageArgument(double) = delete; ///< say how many digits, with a function of numbers.h

    Message message;
};

Message messageFrom(std::string_view key, std::initializer_list<MessageArgument> arguments);

/// Such as msg("%1 has no column %2.", file, inQuotes(name)). packaging/translations.py collects
/// the keys, so each must be written out as a literal in the call.
template <typename... Arguments>
Message msg(MessageKey<sizeof...(Arguments)> key, const Arguments&... arguments)
{
    return messageFrom(key.text, {MessageArgument(arguments)...});
}

/// The parts that are not empty, each joined to the next by `joiner`, such as "%1; %2".
Message joinedBy(MessageKey<2> joiner, std::vector<Message> parts);
/// Whole sentences, one after another.
Message sentences(std::vector<Message> parts);
/// Such as "a, b, c".
Message commaList(std::vector<Message> parts);

/// Such as "1 row" or "2 rows". `noun` is a literal, whose two forms are collected as keys.
Message countOf(std::int64_t count, const char* noun);

std::vector<std::string> inEnglish(const std::vector<Message>& messages);

} // namespace lathe
