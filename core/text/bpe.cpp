#include "text/unicode.h"
#include "text/word_model.h"

#include <queue>

namespace lathe {
namespace {

class Bpe : public WordModel {
public:
    Bpe(Vocabulary pieces, const BpeOptions& options)
        : WordModel(std::move(pieces)), m_prefix(options.continuationPrefix),
          m_suffix(options.endSuffix), m_fuseUnknown(options.fuseUnknown),
          m_byteFallback(options.byteFallback), m_wholeWordsFirst(options.wholeWordsFirst)
    {
        if (!options.unknown.empty())
            m_unknown = vocabulary().find(options.unknown);
        int rank = 0;
        for (const auto& [left, right] : options.merges) {
            const std::string whole = left + right.substr(std::min(m_prefix.size(), right.size()));
            m_merges[pairKey(vocabulary().require(left), vocabulary().require(right))] = {
                rank++, vocabulary().require(whole)};
        }
    }

    std::optional<TokenId> unknownId() const override { return m_unknown; }

    void encode(std::string_view word, TokenIds& ids) const override
    {
        if (const auto whole = m_wholeWordsFirst ? vocabulary().find(word) : std::nullopt)
            return ids.push_back(*whole);
        TokenIds symbols = characters(word);
        merge(symbols);
        std::copy_if(symbols.begin(), symbols.end(), std::back_inserter(ids),
                     [](TokenId id) { return id != absorbed; });
    }

private:
    struct Merge {
        int rank = 0;
        TokenId result = 0;
    };
    static constexpr TokenId absorbed = -1;

    static std::uint64_t pairKey(TokenId left, TokenId right)
    {
        return static_cast<std::uint64_t>(left) << 32 | static_cast<std::uint32_t>(right);
    }

    TokenIds characters(std::string_view word) const
    {
        TokenIds symbols;
        bool afterUnknown = false;
        forEachCharacter(word, [&](Character character) {
            const std::string piece = (character.bytes.begin() == word.begin() ? "" : m_prefix) +
                                      std::string(character.bytes) +
                                      (character.bytes.end() == word.end() ? m_suffix : "");
            const auto id = vocabulary().find(piece);
            if (id)
                symbols.push_back(*id);
            const bool known =
                id || (m_byteFallback && vocabulary().appendBytePieces(piece, symbols));
            if (!known && m_unknown && !(afterUnknown && m_fuseUnknown))
                symbols.push_back(*m_unknown);
            afterUnknown = !known;
        });
        return symbols;
    }

    /// A linked list and a heap keep a very long word from taking quadratic time.
    void merge(TokenIds& symbols) const
    {
        const int count = static_cast<int>(symbols.size());
        std::vector<int> next(count);
        std::vector<int> previous(count);
        using Candidate = std::pair<int, int>; // rank, position
        std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
        const auto mergeAt = [&](int at) -> const Merge* {
            if (at < 0 || symbols[at] == absorbed || next[at] == count)
                return nullptr;
            const auto found = m_merges.find(pairKey(symbols[at], symbols[next[at]]));
            return found == m_merges.end() ? nullptr : &found->second;
        };
        const auto offer = [&](int at) {
            if (const Merge* found = mergeAt(at))
                candidates.emplace(found->rank, at);
        };
        for (int at = 0; at < count; ++at) {
            next[at] = at + 1;
            previous[at] = at - 1;
            offer(at);
        }
        while (!candidates.empty()) {
            const auto [rank, at] = candidates.top();
            candidates.pop();
            const Merge* found = mergeAt(at);
            if (found == nullptr || found->rank != rank)
                continue;
            symbols[at] = found->result;
            symbols[next[at]] = absorbed;
            next[at] = next[next[at]];
            if (next[at] < count)
                previous[next[at]] = at;
            offer(previous[at]);
            offer(at);
        }
    }

    std::unordered_map<std::uint64_t, Merge> m_merges;
    std::optional<TokenId> m_unknown;
    std::string m_prefix;
    std::string m_suffix;
    bool m_fuseUnknown;
    bool m_byteFallback;
    bool m_wholeWordsFirst;
};

} // namespace

std::unique_ptr<WordModel> makeBpe(Vocabulary vocabulary, const BpeOptions& options)
{
    return std::make_unique<Bpe>(std::move(vocabulary), options);
}

} // namespace lathe
