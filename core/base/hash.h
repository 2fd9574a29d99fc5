#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <array>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace lathe {

/// An incremental message digest. SHA-1 is here only to check files against their Git names.
class Hasher {
public:
    enum class Algorithm { Sha256, Sha1 };

    explicit Hasher(Algorithm algorithm = Algorithm::Sha256);

    Hasher& add(std::string_view bytes);
    /// Adds `bytes` with their length, so that ("ab", "c") and ("a", "bc") hash differently.
    Hasher& addField(std::string_view bytes);
    Hasher& addFile(const Path& path, const Progress& progress = {});

    /// The digest in lower-case hexadecimal. The hasher cannot be used afterwards.
    std::string finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> m_context;
};

std::string hashFile(const Path& path, const Progress& progress = {});

using Digest = std::array<char, 32>;

/// The SHA-256, without the cost of setting up a Hasher for each of many short texts.
Digest digestOf(std::string_view bytes);
std::string toHex(const Digest& digest);
/// The SHA-256 of `bytes` in lower-case hexadecimal.
std::string hashOf(std::string_view bytes);

} // namespace lathe
