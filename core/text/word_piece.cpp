#include "base/strings.h"
#include "text/unicode.h"
#include "text/word_model.h"

namespace lathe {
namespace {

class WordPiece : public WordModel {
public:
    WordPiece(Vocabulary pieces, const WordPieceOptions& options)
        : WordModel(ModelKind::WordPiece, std::move(pieces)), m_options(options),
          m_unknown(vocabulary().require(options.unknown))
    {
    }

    std::optional<TokenId> unknownId() const override { return m_unknown; }

    void encode(std::string_view word, TokenIds& ids, WordTrace* trace) const override
    {
        const std::size_t before = ids.size();
        if (characterCount(word) <= m_options.maxCharacters && appendPieces(word, ids, trace))
            return;
        ids.resize(before);
        ids.push_back(m_unknown);
        if (trace != nullptr)
            trace->steps = trace->tokens = {{0, word.size(), m_unknown, noScore, true}};
    }

private:
    bool appendPieces(std::string_view word, TokenIds& ids, WordTrace* trace) const
    {
        std::string piece;
        for (std::size_t begin = 0; begin < word.size();) {
            // What is longer than any piece is not tried, or a long word would take cubic time.
            std::size_t end = std::min(word.size(), begin + vocabulary().longestPiece());
            while (end < word.size() && (word[end] & 0xC0) == 0x80)
                ++end;
            piece.assign(begin == 0 ? "" : m_options.continuationPrefix)
                .append(word, begin, end - begin);
            std::optional<Piece> longest;
            // A trace also shows the shorter pieces that lost.
            while (end > begin && (!longest || trace != nullptr)) {
                if (const auto id = vocabulary().find(piece)) {
                    const Piece found{begin, end, *id, noScore, !longest};
                    longest = longest.value_or(found);
                    if (trace != nullptr)
                        trace->steps.push_back(found);
                }
                const std::size_t last = lastCharacter(piece).bytes.size();
                piece.resize(piece.size() - last);
                end -= last;
            }
            if (!longest)
                return false;
            append(*longest, ids, trace);
            begin = longest->end;
        }
        return true;
    }

    WordPieceOptions m_options;
    TokenId m_unknown;
};

} // namespace

std::unique_ptr<WordModel> makeWordPiece(Vocabulary vocabulary, const WordPieceOptions& options)
{
    return std::make_unique<WordPiece>(std::move(vocabulary), options);
}

} // namespace lathe
