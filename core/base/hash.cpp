#include "base/hash.h"

#include "base/error.h"

#include "base/hash_memo.h"
#include <openssl/evp.h>

namespace lathe {
namespace {

std::string hexOfBytes(std::string_view bytes)
{
    std::string text(2 * bytes.size(), '0');
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text[2 * i] = "0123456789abcdef"[bytes[i] >> 4 & 15];
        text[2 * i + 1] = "0123456789abcdef"[bytes[i] & 15];
    }
    return text;
}

} // namespace

Hasher::Hasher(Algorithm algorithm) : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    const EVP_MD* digest = algorithm == Algorithm::Sha256 ? EVP_sha256() : EVP_sha1();
    if (!m_context || EVP_DigestInit_ex(m_context.get(), digest, nullptr) != 1)
        throw Error(msg("OpenSSL cannot compute hashes."));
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
    return hexOfBytes({reinterpret_cast<const char*>(digest.data()), size});
}

std::string hashFile(const Path& path, const Progress& progress)
{
    return HashMemo::recall(path, [&] { return Hasher().addFile(path, progress).finish(); });
}

Digest digestOf(std::string_view bytes)
{
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    thread_local const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(),
                                                                                  EVP_MD_CTX_free);
    Digest digest{};
    if (!context || EVP_DigestInit_ex(context.get(), algorithm, nullptr) != 1)
        throw Error(msg("OpenSSL cannot compute hashes."));
    EVP_DigestUpdate(context.get(), bytes.data(), bytes.size());
    EVP_DigestFinal_ex(context.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
    return digest;
}

std::string toHex(const Digest& digest)
{
    return hexOfBytes({digest.data(), digest.size()});
}

std::string hashOf(std::string_view bytes)
{
    return toHex(digestOf(bytes));
}

} // namespace lathe
