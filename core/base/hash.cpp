#include "base/hash.h"

#include "base/error.h"

#include <openssl/evp.h>

#include <array>

namespace lathe {

Hasher::Hasher(Algorithm algorithm) : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    const EVP_MD* digest = algorithm == Algorithm::Sha256 ? EVP_sha256() : EVP_sha1();
    if (!m_context || EVP_DigestInit_ex(m_context.get(), digest, nullptr) != 1)
        throw Error("OpenSSL cannot compute hashes.");
}

Hasher& Hasher::add(std::string_view bytes)
{
    EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size());
    return *this;
}

Hasher& Hasher::addField(std::string_view bytes)
{
    return add(std::to_string(bytes.size()) + ":").add(bytes);
}

Hasher& Hasher::addFile(const Path& path, const Progress& progress)
{
    const File file = File::openToRead(path);
    std::string buffer(1 << 20, '\0');
    std::uint64_t offset = 0;
    while (const std::size_t got = file.readAt(offset, buffer.data(), buffer.size())) {
        progress.throwIfStopped();
        add({buffer.data(), got});
        offset += got;
    }
    return *this;
}

std::string Hasher::finish()
{
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    unsigned size = 0;
    EVP_DigestFinal_ex(m_context.get(), digest.data(), &size);
    std::string text;
    for (unsigned i = 0; i < size; ++i) {
        text += "0123456789abcdef"[digest[i] >> 4];
        text += "0123456789abcdef"[digest[i] & 15];
    }
    return text;
}

std::string hashFile(const Path& path, const Progress& progress)
{
    return Hasher().addFile(path, progress).finish();
}

} // namespace lathe
