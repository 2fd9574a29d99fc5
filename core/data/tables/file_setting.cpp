#include "data/tables/file_setting.h"

#include "base/strings.h"

namespace lathe {

FileSetting::FileSetting(std::string setting, Path file)
    : m_setting(std::move(setting)), m_file(std::move(file))
{
    if (m_setting.find(':') == std::string::npos) { // a sheet's name may hold a semicolon
        m_value = m_setting;
        return;
    }
    const std::string path = "/" + m_file.string() + "/";
    const auto namesThisFile = [&](std::string_view name) {
        name = trimmed(name);
        return path.find((name.starts_with('/') ? "" : "/") + std::string(name) + "/") != path.npos;
    };
    for (const std::string& entry : splitAt(m_setting, ';')) {
        const std::size_t colon = entry.rfind(':');
        const bool general = colon == std::string::npos;
        if (general ? m_isOwn : !namesThisFile(std::string_view(entry).substr(0, colon)))
            continue;
        m_value = trimmed(std::string_view(entry).substr(general ? 0 : colon + 1));
        m_isOwn = !general;
    }
}

std::string FileSetting::with(const std::string& value) const
{
    return m_setting.empty() && value.find(':') == std::string::npos ? value : withEntry({}, value);
}

std::string FileSetting::withEntry(const Path& name, const std::string& value) const
{
    // An existing entry may be meant for a file of the same name in another folder.
    const Path own = m_isOwn ? m_file : m_file.filename();
    const std::string entry = (name.empty() ? own : name).string() + ":" + value;
    return m_setting.empty() ? entry : m_setting + "; " + entry;
}

} // namespace lathe
