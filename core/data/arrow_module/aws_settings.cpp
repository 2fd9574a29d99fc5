#include "aws_settings.h"

#include "base/files.h"
#include "base/size_limit.h"
#include "base/strings.h"

#include <arrow/status.h>
#include <arrow/util/uri.h>

#include <algorithm>
#include <cstdlib>

namespace lathe {
namespace {

constexpr const char* metadataDisabledVariable = "AWS_EC2_METADATA_DISABLED";

std::mutex& environmentMutex()
{
    static std::mutex mutex;
    return mutex;
}

/// The value of the first of these environment variables that is set, or `fallback`.
std::string firstVariable(std::initializer_list<const char*> names, const char* fallback = "")
{
    for (const char* name : names) {
        if (std::string value = environmentVariable(name); !value.empty())
            return value;
    }
    return fallback;
}

/// Whether the chosen profile in an AWS settings file has credential_source = Ec2InstanceMetadata.
bool profileNamesMetadataService(const Path& file)
{
    if (!pathExists(file) || !std::filesystem::is_regular_file(file))
        return false;
    requireSmallFile(file);
    const std::string profile = firstVariable({"AWS_DEFAULT_PROFILE", "AWS_PROFILE"}, "default");
    const std::string plainTitle = "[" + profile + "]";
    const std::string longTitle = "[profile" + profile + "]";
    bool inProfile = false;
    for (std::string line : splitAt(readFile(file), '\n')) {
        line.resize(std::min(line.size(), line.find_first_of("#;")));
        std::erase_if(line, [](char c) { return c == ' ' || c == '\t' || c == '\r'; });
        if (line.starts_with('['))
            inProfile = line == plainTitle || line == longTitle;
        else if (inProfile && line == "credential_source=Ec2InstanceMetadata")
            return true;
    }
    return false;
}

bool settingsCallForMetadataService()
{
    const std::string disabled = lowered(environmentVariable(metadataDisabledVariable));
    if (disabled == "true" || disabled == "false")
        return disabled == "false";
    return profileNamesMetadataService(
               resolvePath(firstVariable({"AWS_CONFIG_FILE"}, "~/.aws/config"), ".")) ||
           profileNamesMetadataService(resolvePath(
               firstVariable({"AWS_SHARED_CREDENTIALS_FILE"}, "~/.aws/credentials"), "."));
}

bool isExemptFromProxy(const std::string& host)
{
    const std::string list = replaced(firstVariable({"no_proxy", "NO_PROXY"}), " ", ",");
    return std::ranges::any_of(splitAt(lowered(list), ','), [&](const std::string& entry) {
        const std::string domain = entry.substr(entry.starts_with('.') ? 1 : 0);
        return entry == "*" ||
               (!domain.empty() && (host == domain || host.ends_with("." + domain)));
    });
}

} // namespace

MetadataServiceOptIn::MetadataServiceOptIn() : m_lock(environmentMutex())
{
    m_changedEnvironment = lowered(environmentVariable(metadataDisabledVariable)) != "true" &&
                           !settingsCallForMetadataService();
    if (m_changedEnvironment)
        setenv(metadataDisabledVariable, "true", 1);
}

/// The user's own commands, which this process may start, must not inherit the variable.
MetadataServiceOptIn::~MetadataServiceOptIn()
{
    if (m_changedEnvironment)
        unsetenv(metadataDisabledVariable);
}

std::string proxyFor(const std::string& url)
{
    arrow::util::Uri address;
    if (!address.Parse(url).ok() || isExemptFromProxy(lowered(address.host())))
        return {};
    const std::string proxy =
        address.scheme() == "http"
            ? firstVariable({"http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"})
            : firstVariable({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"});
    return proxy.empty() || proxy.find("://") != std::string::npos ? proxy : "http://" + proxy;
}

} // namespace lathe
