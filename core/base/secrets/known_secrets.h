#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lathe {

/// Masks a set of known secret values wherever they occur in text, such as a program's output.
class KnownSecrets {
public:
    /// Shorter values are not masked: masking each "1" would ruin a log and give the secret away.
    static constexpr std::size_t shortest = 4;

    KnownSecrets() = default;
    /// Also masks each value as escaped for JSON, Python, a shell or a URL, and each of its lines.
    explicit KnownSecrets(const std::vector<std::string>& values);

    bool empty() const { return m_spellings.empty(); }
    std::string masked(std::string text) const;
    /// Masks a stream: removes text from `pending` and returns it masked, leaving behind any tail
    /// that could be the start of a secret.
    std::string takeMasked(std::string& pending) const;

private:
    std::vector<std::string> m_spellings; ///< the longest first
};

} // namespace lathe
