#include "base/error.h"
#include "base/strings.h"
#include "text/unicode.h"
#include "text/word_model.h"

#include <algorithm>

namespace lathe {
namespace {

class Unigram : public WordModel {
public:
    Unigram(Vocabulary pieces, UnigramOptions options)
        : WordModel(std::move(pieces)), m_options(std::move(options))
    {
        if (m_options.scores.empty())
            throw InputError("its vocabulary is empty");
        constexpr double unknownPenalty = 10;
        m_unknownScore =
            *std::min_element(m_options.scores.begin(), m_options.scores.end()) - unknownPenalty;
    }

    std::optional<TokenId> unknownId() const override { return m_options.unknown; }

    void encode(std::string_view word, TokenIds& ids) const override
    {
        const std::vector<Edge> best = bestEdges(word);
        std::vector<std::pair<std::string_view, TokenId>> path;
        for (std::size_t end = word.size(); end > 0;) {
            const TokenId id = best[end].id;
            std::size_t start = best[end].start;
            while (id == unknown && start > 0 && best[start].id == unknown)
                start = best[start].start;
            path.emplace_back(word.substr(start, end - start), id);
            end = start;
        }
        std::reverse(path.begin(), path.end());
        for (const auto& [piece, id] : path) {
            if (id != unknown)
                ids.push_back(id);
            else
                appendUnknown(piece, ids);
        }
    }

private:
    static constexpr TokenId unknown = -1;

    /// The last piece of the best path to a byte offset.
    struct Edge {
        double score = 0;
        std::size_t start = std::string_view::npos;
        TokenId id = unknown;
    };

    std::vector<Edge> bestEdges(std::string_view word) const
    {
        std::vector<Edge> best(word.size() + 1);
        const auto offer = [&](std::size_t start, std::size_t end, TokenId id, double score) {
            const double total = best[start].score + score;
            if (best[end].start == std::string_view::npos || total > best[end].score)
                best[end] = {total, start, id};
        };
        for (std::size_t start = 0; start < word.size();) {
            const std::size_t next = start + firstCharacter(word.substr(start)).bytes.size();
            const std::size_t last =
                std::max(next, std::min(word.size(), start + vocabulary().longestPiece()));
            for (std::size_t end = next; end <= last; ++end) {
                if (end > next && end < word.size() && (word[end] & 0xC0) == 0x80)
                    continue;
                if (const auto id = vocabulary().find(word.substr(start, end - start)))
                    offer(start, end, *id, m_options.scores[*id]);
                else if (end == next)
                    offer(start, end, unknown, m_unknownScore);
            }
            start = next;
        }
        return best;
    }

    void appendUnknown(std::string_view piece, TokenIds& ids) const
    {
        if (m_options.byteFallback && vocabulary().appendBytePieces(piece, ids))
            return;
        if (!m_options.unknown)
            throw InputError("The tokenizer has no token for " + inQuotes(piece) +
                             ", and no unknown token.");
        ids.push_back(*m_options.unknown);
    }

    UnigramOptions m_options;
    double m_unknownScore = 0;
};

} // namespace

std::unique_ptr<WordModel> makeUnigram(Vocabulary vocabulary, UnigramOptions options)
{
    return std::make_unique<Unigram>(std::move(vocabulary), std::move(options));
}

} // namespace lathe
