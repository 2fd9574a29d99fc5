#include "widgets/common/language.h"
#include <QCoreApplication>
#include <QDir>
#include <QLibraryInfo>
#include <QLocale>
#include <QRegularExpression>
#include <QSettings>
#include <QTranslator>

#include <map>
#include <mutex>

namespace lathe {
namespace {

struct ShownPaths {
    std::mutex mutex;
    std::map<QString, QString> originals; ///< by the path of the uploaded copy
};

ShownPaths& shownPaths()
{
    static ShownPaths paths;
    return paths;
}

QString catalogueOf(const QString& code, const char* suffix)
{
    return ":/translations/lathe_" + code + suffix;
}

/// Appends a piece of a rendered message, dropping a space between two Japanese characters. A
/// translation puts spaces around its placeholders, since it cannot know what will fill them.
void appendWithoutWideGap(std::string& text, std::string_view piece)
{
    static const QRegularExpression wideEnd("[\\x{3000}-\\x{9FFF}\\x{FF00}-\\x{FFEF}] ?$");
    static const QRegularExpression wideStart("^ ?[\\x{3000}-\\x{9FFF}\\x{FF00}-\\x{FFEF}]");
    constexpr std::size_t edgeBytes = 4;
    const QString end =
        QString::fromStdString(text.substr(text.size() - std::min(text.size(), edgeBytes)));
    const QString start = QString::fromStdString(std::string(piece.substr(0, edgeBytes)));
    if (end.endsWith(u"。 ") || (end.contains(wideEnd) && start.contains(wideStart))) {
        text.resize(text.size() - (text.ends_with(' ') ? 1 : 0));
        piece.remove_prefix(piece.starts_with(' ') ? 1 : 0);
    }
    text += piece;
}

} // namespace

std::vector<Language> languages()
{
    const struct {
        const char* text;
        const char* comment;
    } title = QT_TRANSLATE_NOOP3("Language", "English", "the name of this translation's language");
    std::vector<Language> all{{"en", title.text}};
    for (const QFileInfo& file : QDir(":/translations").entryInfoList({"*.qm"})) {
        QTranslator translator;
        if (translator.load(file.filePath()))
            all.push_back({file.baseName().section('_', 1),
                           translator.translate("Language", title.text, title.comment)});
    }
    return all;
}

QString rememberedLanguage()
{
    const std::vector<Language> spoken = languages();
    for (const QString& wanted :
         QSettings().value("language").toStringList() + QLocale::system().uiLanguages()) {
        QString code = wanted.section('-', 0, 0);
        if (std::ranges::count(spoken, code, &Language::code) > 0)
            return code;
    }
    return "en";
}

void rememberLanguage(const QString& code)
{
    QSettings().setValue("language", code);
}

void applyLanguage(const QString& code)
{
    qDeleteAll(qApp->findChildren<QTranslator*>());
    // The qtbase catalogue translates Qt's own dialogs and menus.
    for (const QString& file :
         {catalogueOf(code, ".qm"),
          QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + code}) {
        auto* translator = new QTranslator(qApp);
        if (translator->load(file))
            QCoreApplication::installTranslator(translator);
    }
}

QString translated(const Message& message)
{
    // packaging/translations.py puts Message keys into the translation context "core".
    const auto lookUp = [](const std::string& key) {
        return QCoreApplication::translate("core", key.c_str()).toStdString();
    };
    const bool isEnglish =
        QCoreApplication::translate("Language", "English",
                                    "the name of this translation's language") == u"English";
    QString text = QString::fromStdString(
        isEnglish ? message.english() : message.rendered(lookUp, appendWithoutWideGap));
    const std::lock_guard lock(shownPaths().mutex);
    for (const auto& [copy, original] : shownPaths().originals)
        text.replace(copy, original);
    return text;
}

void showPathAs(const std::string& copy, const std::string& original)
{
    const std::lock_guard lock(shownPaths().mutex);
    shownPaths().originals[QString::fromStdString(copy)] = QString::fromStdString(original);
}

} // namespace lathe
