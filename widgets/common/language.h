#pragma once

#include "base/message.h"
#include <QString>
#include <vector>

namespace lathe {

/// A language that the window can be shown in.
struct Language {
    QString code;  ///< such as "ja"
    QString title; ///< the language's name for itself
};

/// English, and one for each file in translations/.
std::vector<Language> languages();

/// The code of the language chosen last; else of the system's, if it is available; else "en".
QString rememberedLanguage();
void rememberLanguage(const QString& code);

/// Sets the language of translated() and of new widgets. Existing widgets keep their text.
void applyLanguage(const QString& code);

/// Renders a Message in the window's language. Thread-safe.
QString translated(const Message& message);
/// Makes translated() show `original` wherever a message has the path `copy`. Thread-safe.
void showPathAs(const std::string& copy, const std::string& original);

} // namespace lathe
