#include "nla/nla_source.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"
#include "data/tables/formats/arrow_readers.h"
#include "models/hub/http.h"

namespace lathe {
namespace {

bool isYamlName(const Path& path)
{
    return lowered(path.extension().string()) == ".yaml" ||
           lowered(path.extension().string()) == ".yml";
}

/// The URLs at which a remote source's sidecar may be. A name with a dot may be a file or a folder,
/// and a server cannot say which, so both are tried.
std::vector<std::string> remoteSidecarsOf(const std::string& address)
{
    const std::size_t end = std::min(address.find('?'), address.size());
    const std::string place = address.substr(0, end);
    const std::string query = address.substr(end);
    const std::size_t host = place.find("://") + 3;
    const Path path = place.substr(std::min(place.find('/', host), place.size()));
    const std::string inside = place + (place.ends_with('/') ? "" : "/") + nlaFileName + query;
    if (isYamlName(path))
        return {address};
    if (!path.has_extension())
        return {inside};
    return {place + "." + nlaFileName + query, inside};
}

std::optional<std::string> fetchOverHttp(const std::string& url, const Progress& progress)
{
    std::string body;
    const auto take = [&](std::string_view bytes, long) {
        if (body.append(bytes).size() > maxYamlBytes)
            throw InputError(msg("%1 is larger than %2.", url, formatBytes(maxYamlBytes)));
    };
    const long status = performRequest({.url = url, .onBody = take}, progress).status;
    if (status == 404)
        return std::nullopt;
    if (status / 100 != 2)
        throw InputError(msg("Cannot fetch %1: the server answered %2.", url, status));
    return body;
}

std::optional<std::string> fetchSidecar(const std::string& url, const Progress& progress)
{
    const std::string scheme = lowered(url.substr(0, url.find("://")));
    if (scheme == "s3")
        return arrowReaders().readS3(url, maxYamlBytes);
    if (scheme != "https" && scheme != "http")
        throw InputError(msg("Cannot fetch %1: Lathe reads https://, http:// and s3://.", url));
    return fetchOverHttp(url, progress);
}

} // namespace

bool isRemoteSource(const std::string& source)
{
    return withoutSlice(source).find("://") != std::string::npos;
}

std::string withoutSlice(const std::string& source)
{
    return source.substr(0, source.find("@["));
}

Path nlaSidecarPath(const std::string& source)
{
    Path path = resolvePath(withoutSlice(source), ".");
    if (std::filesystem::is_directory(path) ||
        !(std::filesystem::exists(path) || path.has_extension()))
        return path / nlaFileName;
    return isYamlName(path) ? path : Path(path.string() + "." + nlaFileName);
}

std::optional<SidecarText> findNlaSidecar(const std::string& source, const Progress& progress)
{
    if (!isRemoteSource(source)) {
        const Path path = nlaSidecarPath(source);
        if (!std::filesystem::exists(std::filesystem::symlink_status(path)))
            return std::nullopt;
        return SidecarText{path, readYamlText(path)};
    }
    for (const std::string& url : remoteSidecarsOf(withoutSlice(source))) {
        if (auto text = fetchSidecar(url, progress))
            return SidecarText{url, std::move(*text)};
    }
    return std::nullopt;
}

} // namespace lathe
