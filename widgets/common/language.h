#pragma once

#include "base/message.h"
#include <QString>
#include <vector>

namespace lathe {

/// A language that the window speaks.
struct Language {
    QString code;  ///< such as "ja"
    QString title; ///< in that language
};

/// English, and one for each file in translations/.
std::vector<Language> languages();

/// The one that was chosen last, or at first the system's, if the window speaks it.
QString rememberedLanguage();
void rememberLanguage(const QString& code);

/// Sets the language of translated(), and of every widget that is built from now on.
void applyLanguage(const QString& code);

/// A message of `core` in the window's language. Any thread may call it.
QString translated(const Message& message);

} // namespace lathe
