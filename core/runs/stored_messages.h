#pragma once

#include "base/json.h"

// A message in a stored JSON object: its English text is the field `name`, which scripts and other
// versions of Lathe read, and its translatable form is under the same name in "messages".
namespace lathe {

/// Sets the field `name` of `fields`, and its entry in "messages" unless there is nothing to store.
void storeMessage(Json& fields, const std::string& name, const Message& message);
void storeMessages(Json& fields, const std::string& name, const std::vector<Message>& messages);
/// Removes "messages", so that only the English is left.
void dropTranslatableForms(Json& fields);

/// Reads what storeMessage() wrote. The English field decides: where its entry in "messages" is
/// missing, malformed or says something else, as after an edit, the English is taken verbatim.
/// Throws Json::exception if the English field is missing or mistyped.
Message storedMessage(const Json& fields, const std::string& name);
/// Reads what storeMessages() wrote, each item as storedMessage() does. No field is an empty list.
std::vector<Message> storedMessages(const Json& fields, const std::string& name);

} // namespace lathe
