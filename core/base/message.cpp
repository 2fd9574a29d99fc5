#include "base/message.h"

namespace lathe {
namespace {

using Append = std::function<void(std::string&, std::string_view)>;

/// A place without a value stays as it is, since a key may come from a damaged file.
std::string filledIn(std::string_view key, const std::vector<std::string>& values,
                     const Append& append)
{
    std::string text;
    std::size_t done = 0;
    for (std::size_t at = 0; at + 1 < key.size(); ++at) {
        const auto index = static_cast<std::size_t>(key[at + 1] - '1');
        if (key[at] != '%' || index >= values.size() || index >= 9)
            continue;
        append(text, key.substr(done, at - done));
        append(text, values[index]);
        done = at + 2;
    }
    append(text, key.substr(done));
    return text;
}

Message withLeavesEdited(const Message& message,
                         const std::function<std::string(const std::string&)>& edit)
{
    if (message.kind() == Message::Kind::Verbatim)
        return verbatim(edit(message.text()));
    std::vector<Message> arguments;
    for (const Message& argument : message.arguments())
        arguments.push_back(withLeavesEdited(argument, edit));
    return {message.kind(), message.text(), std::move(arguments)};
}

} // namespace

Message Message::pointingAt(std::string option) const
{
    Message pointing = *this;
    pointing.m_option = std::move(option);
    return pointing;
}

std::string Message::english() const
{
    return rendered([](const std::string& key) { return key; },
                    [](std::string& text, std::string_view piece) { text += piece; });
}

std::string Message::rendered(const std::function<std::string(const std::string&)>& translate,
                              const Append& append) const
{
    if (m_kind == Kind::Verbatim)
        return m_text;
    const std::string key = translate(m_text);
    std::vector<std::string> values;
    for (const Message& argument : m_arguments) {
        values.push_back(argument.rendered(translate, append));
        if (m_kind == Kind::List && values.size() == 2)
            values = {filledIn(key, values, append)};
    }
    return m_kind == Kind::List && !values.empty() ? values.front() : filledIn(key, values, append);
}

Message Message::edited(const std::function<std::string(const std::string&)>& edit) const
{
    const std::string wanted = edit(english());
    const Message byLeaves = withLeavesEdited(*this, edit);
    return (byLeaves.english() == wanted ? byLeaves : verbatim(wanted)).pointingAt(m_option);
}

MessageArgument::MessageArgument(const std::string& text) : message(verbatim(text)) {}
MessageArgument::MessageArgument(std::string_view text) : message(verbatim(text)) {}
MessageArgument::MessageArgument(const char* text) : message(verbatim(text)) {}
MessageArgument::MessageArgument(char character) : message(verbatim({&character, 1})) {}
MessageArgument::MessageArgument(const std::filesystem::path& path)
    : message(verbatim(path.native()))
{
}

Message messageFrom(std::string_view key, std::initializer_list<MessageArgument> arguments)
{
    std::vector<Message> values;
    for (const MessageArgument& argument : arguments)
        values.push_back(argument.message);
    return {Message::Kind::Template, std::string(key), std::move(values)};
}

Message joinedBy(MessageKey<2> joiner, std::vector<Message> parts)
{
    std::erase_if(parts, [](const Message& part) { return part.empty(); });
    if (parts.size() < 2)
        return parts.empty() ? Message() : parts.front();
    return {Message::Kind::List, std::string(joiner.text), std::move(parts)};
}

Message sentences(std::vector<Message> parts)
{
    return joinedBy("%1 %2", std::move(parts));
}

Message commaList(std::vector<Message> parts)
{
    return joinedBy("%1, %2", std::move(parts));
}

Message countOf(std::int64_t count, const char* noun)
{
    return messageFrom(std::string("%1 ") + noun + (count == 1 ? "" : "s"), {count});
}

std::vector<std::string> inEnglish(const std::vector<Message>& messages)
{
    std::vector<std::string> texts;
    texts.reserve(messages.size());
    for (const Message& message : messages)
        texts.push_back(message.english());
    return texts;
}

} // namespace lathe
