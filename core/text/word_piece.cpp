#include "text/unicode.h"
#include "text/word_model.h"

namespace lathe {
namespace {

class WordPiece : public WordModel {
public:
    WordPiece(Vocabulary pieces, const WordPieceOptions& options)
        : WordModel(std::move(pieces)), m_options(options),
          m_unknown(vocabulary().require(options.unknown))
    {
    }

    std::optional<TokenId> unknownId() const override { return m_unknown; }

    void encode(std::string_view word, TokenIds& ids) const override
    {
        std::size_t characters = 0;
        forEachCharacter(word, [&](Character) { ++characters; });
        const std::size_t before = ids.size();
        if (characters > m_options.maxCharacters || !appendPieces(word, ids)) {
            ids.resize(before);
            ids.push_back(m_unknown);
        }
    }

private:
    bool appendPieces(std::string_view word, TokenIds& ids) const
    {
        std::string piece;
        for (std::string_view prefix; !word.empty(); prefix = m_options.continuationPrefix) {
            piece.assign(prefix).append(word);
            std::optional<TokenId> id;
            while (piece.size() > prefix.size() && !(id = vocabulary().find(piece)))
                piece.resize(piece.size() - lastCharacter(piece).bytes.size());
            if (!id)
                return false;
            ids.push_back(*id);
            word.remove_prefix(piece.size() - prefix.size());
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
