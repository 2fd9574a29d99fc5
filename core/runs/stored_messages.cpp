#include "runs/stored_messages.h"

#include <stdexcept>

namespace lathe {
namespace {

constexpr const char* messagesField = "messages";

const Json& translatableFormOf(const Json& fields, const std::string& name)
{
    static const Json none;
    const auto messages = fields.find(messagesField);
    return messages != fields.end() && messages->contains(name) ? messages->at(name) : none;
}

/// The message in `form` if it reads as `english`; else `english` verbatim.
Message matchingMessage(const Json& form, const std::string& english)
{
    // Nested keys that repeat their places could grow without bound, so rendering stops early.
    const auto append = [&](std::string& text, std::string_view piece) {
        if ((text += piece).size() > english.size())
            throw std::length_error("message");
    };
    try {
        if (Message message = form.is_object() ? messageFromJson(form) : Message();
            message.rendered(std::identity(), append) == english && !english.empty())
            return message;
    } catch (const std::exception&) {
        // A malformed form costs only the translation, so the file does not count as damaged.
    }
    return verbatim(english);
}

} // namespace

void storeMessage(Json& fields, const std::string& name, const Message& message)
{
    fields[name] = message.english();
    if (!message.empty())
        fields[messagesField][name] = messageAsJson(message);
}

void storeMessages(Json& fields, const std::string& name, const std::vector<Message>& messages)
{
    fields[name] = inEnglish(messages);
    for (const Message& message : messages)
        fields[messagesField][name].push_back(messageAsJson(message));
}

void dropTranslatableForms(Json& fields)
{
    fields.erase(messagesField);
}

Message storedMessage(const Json& fields, const std::string& name)
{
    return matchingMessage(translatableFormOf(fields, name), fields.at(name));
}

std::vector<Message> storedMessages(const Json& fields, const std::string& name)
{
    const std::vector<std::string> texts = fields.value(name, Json::array());
    const Json& forms = translatableFormOf(fields, name);
    std::vector<Message> messages;
    messages.reserve(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i)
        messages.push_back(forms.is_array() && i < forms.size()
                               ? matchingMessage(forms[i], texts[i])
                               : verbatim(texts[i]));
    return messages;
}

} // namespace lathe
