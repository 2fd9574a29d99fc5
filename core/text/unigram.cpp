#include "base/encoding.h"
#include "base/error.h"
#include "base/strings.h"
#include "text/piece_trie.h"
#include "text/word_model.h"

#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

/// A unigram model, which finds the best path by Viterbi search. Rounding alone breaks ties, so
/// `Score` is the type that the file's own library adds scores in: double in Hugging Face's
/// tokenizers, and float in sentencepiece.
template <typename Score>
class Unigram : public WordModel {
public:
    Unigram(Vocabulary pieces, const UnigramOptions& options)
        : WordModel(ModelKind::Unigram, std::move(pieces)),
          m_scores(options.scores.begin(), options.scores.end()), m_unknown(options.unknown),
          m_byteFallback(options.byteFallback)
    {
        if (m_scores.empty())
            throw FormatFault(msg("its vocabulary is empty"));
        if (m_unknown >= std::ssize(m_scores))
            throw FormatFault(msg("its unknown token is not in its vocabulary"));
        constexpr Score unknownPenalty = 10;
        Score least = 1e30;
        PieceTrie::Entries matched;
        matched.reserve(m_scores.size());
        for (const auto& [piece, id] : vocabulary()) {
            if (std::isnan(m_scores[id]))
                continue;
            if (!(std::abs(m_scores[id]) < 1e30) || validUtf8Length(piece) < piece.size())
                throw FormatFault(msg("its piece %1 is not UTF-8, or has no usable score", id));
            matched.emplace_back(piece, id);
            least = std::min(least, m_scores[id]);
        }
        m_trie = PieceTrie(matched);
        m_scoresFromNone.insert(m_scoresFromNone.end(), m_scores.begin(), m_scores.end());
        m_unknownScore = least - unknownPenalty;
    }

    std::optional<TokenId> unknownId() const override { return m_unknown; }

    double scoreOf(TokenId id) const override
    {
        return id < std::ssize(m_scores) ? m_scores[id] : noScore;
    }

    void encode(std::string_view word, TokenIds& ids, WordTrace* trace) const override
    {
        std::vector<Edge> best = bestEdges(word);
        for (std::size_t end = word.size(); end > 0; end -= best[end].length())
            best[end - best[end].length()].nextLength = best[end].length();
        const auto endFrom = [&](std::size_t start) { return start + best[start].nextLength; };
        // The unknown token's own text, such as "<unk>", fuses with unknown text beside it.
        const auto unknownAt = [&](std::size_t start) {
            const TokenId id = best[endFrom(start)].id();
            return start < word.size() && (id == noToken || id == m_unknown);
        };
        for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
            end = endFrom(start);
            if (const TokenId id = best[end].id();
                id != noToken && !(id == m_unknown && unknownAt(end))) {
                append({start, end, id, m_scores[id]}, ids, trace);
                continue;
            }
            while (unknownAt(end))
                end = endFrom(end);
            appendUnknown(word, start, end, ids, trace);
        }
        for (std::size_t start = 0; trace != nullptr && start < word.size();
             start += leadLength(word.substr(start))) {
            forEachEdge(word.substr(start), [&](std::size_t length, TokenId id, Score score) {
                if (score != unreached)
                    trace->steps.push_back(
                        {start, start + length, id, score, start + length == endFrom(start)});
            });
        }
    }

private:
    static constexpr Score unreached = -std::numeric_limits<Score>::infinity();

    /// The last piece of the best path to a byte offset.
    struct Edge {
        Score score = unreached;
        std::uint32_t nextLength = 0; ///< of the winning path's piece that starts here
        std::uint64_t piece = 0;      ///< id << 32 | length, so that one store replaces both

        TokenId id() const { return static_cast<TokenId>(piece >> 32); }
        std::uint32_t length() const { return static_cast<std::uint32_t>(piece); }
    };

    /// Visits the lattice's edges from the start of `text`. A prefix that is no whole piece comes
    /// with the score `unreached`, which is faster than an unpredictable branch to skip it.
    template <typename Visitor>
    void forEachEdge(std::string_view text, Visitor&& visit) const
    {
        const std::size_t first = leadLength(text);
        bool known = false;
        m_trie.forEachPrefix(text, [&](std::size_t length, TokenId id) {
            known = known || (length == first && id != noToken);
            visit(length, id, m_scoresFromNone[id + 1]);
        });
        if (!known)
            visit(first, noToken, m_unknownScore);
    }

    std::vector<Edge> bestEdges(std::string_view word) const
    {
        std::vector<Edge> best(word.size() + 1);
        best[0].score = 0;
        for (std::size_t start = 0; start < word.size(); start += leadLength(word.substr(start))) {
            if constexpr (std::is_same_v<Score, float>)
                recentre(best, start);
            const Score before = best[start].score;
            forEachEdge(word.substr(start), [&](std::size_t length, TokenId id, Score score) {
                Edge& edge = best[start + length];
                const std::uint64_t piece = static_cast<std::uint64_t>(id) << 32 | length;
                const std::uint64_t wins = -static_cast<std::uint64_t>(before + score > edge.score);
                edge.piece ^= (edge.piece ^ piece) & wins;
                edge.score = std::max(edge.score, before + score);
            });
        }
        return best;
    }

    /// Subtracts a large running score from the open paths, as sentencepiece does, so that the
    /// scores of a long text keep their precision.
    void recentre(std::vector<Edge>& best, std::size_t start) const
    {
        constexpr Score largestSum = 1e5;
        const Score offset = best[start].score;
        if (std::abs(offset) <= largestSum)
            return;
        const std::size_t end = std::min(best.size(), start + vocabulary().longestPiece() + 1);
        for (std::size_t at = start; at < end; ++at)
            best[at].score -= offset;
    }

    void appendUnknown(std::string_view word, std::size_t start, std::size_t end, TokenIds& ids,
                       WordTrace* trace) const
    {
        const std::string_view text = word.substr(start, end - start);
        if (TokenIds bytes; m_byteFallback && vocabulary().appendBytePieces(text, bytes)) {
            for (std::size_t at = start; at < end; ++at)
                append({at, at + 1, bytes[at - start]}, ids, trace);
            return;
        }
        if (!m_unknown)
            throw InputError(
                msg("The tokenizer has no token for %1, and no unknown token.", inQuotes(text)));
        append({start, end, *m_unknown}, ids, trace);
    }

    PieceTrie m_trie;
    std::vector<Score> m_scores;
    std::vector<Score> m_scoresFromNone{unreached}; ///< m_scores, indexed by id + 1
    std::optional<TokenId> m_unknown;
    bool m_byteFallback;
    Score m_unknownScore = 0;
};

} // namespace

std::unique_ptr<WordModel> makeUnigram(Vocabulary vocabulary, const UnigramOptions& options)
{
    if (options.singlePrecision)
        return std::make_unique<Unigram<float>>(std::move(vocabulary), options);
    return std::make_unique<Unigram<double>>(std::move(vocabulary), options);
}

} // namespace lathe
