#include "text/piece_trie.h"
#include "text/word_model.h"

#include <algorithm>
#include <queue>

namespace lathe {
namespace {

class Bpe : public WordModel {
public:
    Bpe(Vocabulary pieces, const BpeOptions& options)
        : WordModel(ModelKind::Bpe, std::move(pieces)), m_prefix(options.continuationPrefix),
          m_suffix(options.endSuffix), m_fuseUnknown(options.fuseUnknown),
          m_byteFallback(options.byteFallback), m_wholeWordsFirst(options.wholeWordsFirst)
    {
        if (!options.unknown.empty())
            m_unknown = vocabulary().find(options.unknown);
        int place = 0;
        for (const auto& [left, right] : options.merges) {
            const std::string whole = left + right.substr(std::min(m_prefix.size(), right.size()));
            const Merge merge{options.ranks.empty() ? place : options.ranks[place],
                              vocabulary().require(whole)};
            m_merges[pairKey(vocabulary().require(left), vocabulary().require(right))] = merge;
            m_ranks.emplace(merge.result, merge.rank);
            ++place;
        }
        PieceTrie::Entries symbols;
        for (const std::string& symbol : options.wholeSymbols)
            symbols.emplace_back(symbol, vocabulary().require(symbol));
        m_wholeSymbols = PieceTrie(symbols);
    }

    std::optional<TokenId> unknownId() const override { return m_unknown; }

    double scoreOf(TokenId id) const override
    {
        const auto found = m_ranks.find(id);
        return found == m_ranks.end() ? noScore : found->second;
    }

    void encode(std::string_view word, TokenIds& ids, WordTrace* trace) const override
    {
        const auto whole = m_wholeWordsFirst ? vocabulary().find(word) : std::nullopt;
        std::vector<Piece> symbols =
            whole ? std::vector<Piece>{{0, word.size(), *whole}} : characters(word);
        if (trace != nullptr)
            trace->steps = symbols;
        merge(symbols, trace);
        for (const Piece& symbol : symbols) {
            if (symbol.id != noToken)
                append(symbol, ids, trace);
        }
    }

private:
    struct Merge {
        int rank = 0;
        TokenId result = 0;
    };

    static std::uint64_t pairKey(TokenId left, TokenId right)
    {
        return static_cast<std::uint64_t>(left) << 32 | static_cast<std::uint32_t>(right);
    }

    std::vector<Piece> characters(std::string_view word) const
    {
        std::vector<Piece> symbols;
        symbols.reserve(word.size());
        std::string piece;
        bool afterUnknown = false;
        for (std::size_t at = 0, end = 0; at < word.size(); at = end) {
            end = at + leadLength(word.substr(at));
            m_wholeSymbols.forEachPrefix(word.substr(at), [&](std::size_t length, TokenId id) {
                end = id == noToken ? end : at + length;
            });
            piece.assign(at == 0 ? std::string_view() : m_prefix).append(word, at, end - at);
            if (end == word.size())
                piece += m_suffix;
            const bool known = appendKnown(piece, at, end, symbols);
            if (!known && m_unknown && afterUnknown && m_fuseUnknown)
                symbols.back().end = end;
            else if (!known && m_unknown)
                symbols.push_back({at, end, *m_unknown});
            afterUnknown = !known;
        }
        return symbols;
    }

    bool appendKnown(const std::string& piece, std::size_t at, std::size_t end,
                     std::vector<Piece>& symbols) const
    {
        if (const auto id = vocabulary().find(piece)) {
            symbols.push_back({at, end, *id});
            return true;
        }
        TokenIds bytes;
        if (!m_byteFallback || !vocabulary().appendBytePieces(piece, bytes))
            return false;
        // The bytes of a prefix or a suffix have no place in the word.
        for (std::size_t i = 0; i < bytes.size(); ++i)
            symbols.push_back({std::min(at + i, end), std::min(at + i + 1, end), bytes[i]});
        return true;
    }

    /// Applies the merges by rank. A linked list and a heap keep a long word from quadratic time.
    void merge(std::vector<Piece>& symbols, WordTrace* trace) const
    {
        const int count = static_cast<int>(symbols.size());
        std::vector<int> next(count);
        std::vector<int> previous(count);
        using Candidate = std::pair<int, int>; // rank, position
        std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
        const auto mergeAt = [&](int at) -> const Merge* {
            if (at < 0 || symbols[at].id == noToken || next[at] == count)
                return nullptr;
            const auto found = m_merges.find(pairKey(symbols[at].id, symbols[next[at]].id));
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
            symbols[at] = {symbols[at].begin, symbols[next[at]].end, found->result,
                           static_cast<double>(rank)};
            if (trace != nullptr)
                trace->steps.push_back(symbols[at]);
            symbols[next[at]].id = noToken;
            next[at] = next[next[at]];
            if (next[at] < count)
                previous[next[at]] = at;
            offer(previous[at]);
            offer(at);
        }
    }

    std::unordered_map<std::uint64_t, Merge> m_merges;
    std::unordered_map<TokenId, int> m_ranks; ///< by id: the rank of the first merge that gives it
    PieceTrie m_wholeSymbols;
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
