#include "base/error.h"
#include "text/word_model.h"

#include <sentencepiece_processor.h>

namespace lathe {
namespace {

using Processor = sentencepiece::SentencePieceProcessor;

class SentencePiece : public WordModel {
public:
    SentencePiece(Vocabulary pieces, std::unique_ptr<Processor> processor)
        : WordModel(std::move(pieces)), m_processor(std::move(processor))
    {
    }

    std::optional<TokenId> unknownId() const override { return m_processor->unk_id(); }

    void encode(std::string_view word, TokenIds& ids) const override
    {
        const std::vector<int> encoded = m_processor->EncodeAsIds(word);
        ids.insert(ids.end(), encoded.begin(), encoded.end());
    }

private:
    std::unique_ptr<Processor> m_processor;
};

} // namespace

std::unique_ptr<WordModel> makeSentencePiece(const Path& file)
{
    auto processor = std::make_unique<Processor>();
    if (!processor->LoadFromSerializedProto(readFile(file)).ok())
        throw InputError("it is not a sentencepiece model");
    Vocabulary pieces;
    for (int id = 0; id < processor->GetPieceSize(); ++id)
        pieces.add(processor->IdToPiece(id), id);
    return std::make_unique<SentencePiece>(std::move(pieces), std::move(processor));
}

} // namespace lathe
