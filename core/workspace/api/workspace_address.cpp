#include "workspace/api/workspace_address.h"

#include "base/numbers.h"
#include "base/strings.h"

namespace lathe {
namespace {

constexpr std::string_view sshScheme = "ssh://";

/// ssh pastes a user and a host into a ProxyCommand, which a shell then reads.
void requireLoginName(const std::string& name, std::string_view alsoAllowed,
                      const std::string& address)
{
    const auto isAllowed = [&](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               std::string_view("._-+").find(c) != std::string_view::npos ||
               alsoAllowed.find(c) != std::string_view::npos;
    };
    if (name.empty() || name.starts_with('-') || !std::ranges::all_of(name, isAllowed))
        throw InputError(
            msg("%1 in %2 is not the name of a host or a user. A name has letters, digits, "
                "dots, hyphens and underscores, and does not start with a hyphen.",
                inQuotes(name), inQuotes(address)));
}

} // namespace

WorkspaceAddress WorkspaceAddress::parse(const std::string& text)
{
    if (!text.starts_with(sshScheme))
        return {.folder = resolvePath(text, ".")};
    const std::size_t slash = std::min(text.find('/', sshScheme.size()), text.size());
    std::string login = text.substr(sshScheme.size(), slash - sshScheme.size());

    WorkspaceAddress address;
    if (const std::size_t at = login.rfind('@'); at != std::string::npos) {
        address.user = login.substr(0, at);
        login.erase(0, at + 1);
        if (address.user.find(':') != std::string::npos)
            throw InputError(msg("A workspace's address cannot hold a password. Leave it out, and "
                                 "ssh will ask for it."));
        requireLoginName(address.user, "@\\", text);
    }
    const std::size_t colon = login.find(':', login.starts_with('[') ? login.find(']') : 0);
    if (colon != std::string::npos) {
        const std::string digits = login.substr(colon + 1);
        const auto port = parseInteger(digits);
        if (!port || *port < 1 || *port > 65535)
            throw InputError(
                msg("%1 is not a port. Write the workspace as ssh://[USER@]HOST[:PORT]/PATH, "
                    "with /~/PATH for a path in the home folder.",
                    inQuotes(digits)));
        address.port = static_cast<int>(*port);
        login.erase(colon);
    }
    const bool isBracketed = login.starts_with('[') && login.ends_with(']');
    address.host = isBracketed ? login.substr(1, login.size() - 2) : login;
    requireLoginName(address.host, isBracketed ? ":%" : "", text);

    const std::string path = text.substr(slash);
    if (path.find('\0') != std::string::npos)
        throw InputError(msg("%1 is not a folder.", inQuotes(path)));
    address.folder = path == "/"                               ? ""
                     : path == "/~" || path.starts_with("/~/") ? path.substr(1)
                                                               : path;
    return address;
}

std::string WorkspaceAddress::text() const
{
    if (!isRemote())
        return folder;
    return std::string(sshScheme) + (user.empty() ? "" : user + "@") +
           (host.find(':') == std::string::npos ? host : "[" + host + "]") +
           (port == 0 ? "" : ":" + std::to_string(port)) +
           (folder.native().starts_with('~') ? "/" : "") + folder.native();
}

} // namespace lathe
