#include "data/datasets/pairs/token_file.h"

#include "base/packing.h"

namespace lathe {
namespace {

constexpr std::size_t tokenFileHashBytes = 64;
constexpr std::size_t tokenFileBlockBytes = 1 << 20;

void packVarint(std::string& bytes, std::uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
}

std::uint64_t unpackVarint(std::string_view& bytes)
{
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = unpack<std::uint8_t>(bytes);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80)
            break;
    }
    return value;
}

} // namespace

TokenFileWriter::TokenFileWriter(const Path& path, const PairTokenizer& tokenizer, int threads)
    : m_tokenizer(tokenizer), m_threads(threads), m_file(path)
{
}

void TokenFileWriter::add(const TextPair& pair)
{
    constexpr std::size_t mostPairs = 8192;
    constexpr std::size_t mostBytes = 4'000'000;
    m_batch.push_back(pair);
    m_batchBytes += pair.left.size() + pair.right.size();
    if (m_batch.size() == mostPairs || m_batchBytes > mostBytes)
        startBatch();
}

void TokenFileWriter::startBatch()
{
    if (m_writing.valid())
        m_writing.get();
    m_batchBytes = 0;
    m_writing = std::async(std::launch::async,
                           [this, pairs = std::exchange(m_batch, {})] { writeBatch(pairs); });
}

void TokenFileWriter::writeBatch(const std::vector<TextPair>& pairs)
{
    std::string bytes;
    auto pair = pairs.begin();
    for (const TokenPair& tokens : m_tokenizer.tokenize(pairs, m_threads)) {
        m_offsets.push_back(m_size + bytes.size());
        pack(bytes, pairKey(*pair));
        packVarint(bytes, static_cast<std::uint64_t>(pair->row) * 2 + (pair->label ? 1 : 0));
        for (const TokenIds* side : {&tokens.left, &tokens.right}) {
            packVarint(bytes, side->size());
            for (const TokenId id : *side)
                packVarint(bytes, id);
        }
        ++pair;
    }
    write(bytes);
}

void TokenFileWriter::write(std::string_view bytes)
{
    m_file.write(bytes);
    m_hasher.add(bytes);
    m_size += bytes.size();
}

void TokenFileWriter::commit()
{
    startBatch();
    m_writing.get();
    std::string bytes;
    for (const std::uint64_t offset : m_offsets) {
        pack(bytes, offset);
        if (bytes.size() >= tokenFileBlockBytes)
            write(std::exchange(bytes, {}));
    }
    pack<std::uint64_t>(bytes, m_offsets.size());
    write(bytes);
    m_file.write(m_hasher.finish());
    m_file.commit();
}

bool TokenFile::isIntact(const Path& path, const Progress& progress)
try {
    const File file = File::openToRead(path);
    if (file.size() < tokenFileHashBytes + sizeof(std::uint64_t))
        return false;
    const std::uint64_t end = file.size() - tokenFileHashBytes;
    Hasher hasher;
    std::string block(tokenFileBlockBytes, '\0');
    for (std::uint64_t at = 0; at < end; at += block.size()) {
        progress.throwIfStopped();
        hasher.add({block.data(), file.readAt(at, block.data(), std::min(block.size(), end - at))});
    }
    return hasher.finish() == file.readFrom(end);
} catch (const InputError&) {
    return false;
}

TokenFile::TokenFile(const Path& path) : m_file(path)
{
    const std::size_t end = m_file.bytes().size() - tokenFileHashBytes - sizeof(std::uint64_t);
    std::string_view trailer = m_file.bytes().substr(end);
    const std::size_t bytes = unpack<std::uint64_t>(trailer) * sizeof(std::uint64_t);
    m_offsets = m_file.bytes().substr(end - bytes, bytes);
}

LabelledTokens TokenFile::operator[](std::size_t index) const
{
    std::string_view offset = m_offsets.substr(index * sizeof(std::uint64_t));
    std::string_view bytes = m_file.bytes().substr(unpack<std::uint64_t>(offset));
    LabelledTokens pair{.input = unpack<std::uint64_t>(bytes)};
    const std::uint64_t rowAndLabel = unpackVarint(bytes);
    pair.row = static_cast<std::int64_t>(rowAndLabel / 2);
    pair.label = rowAndLabel % 2 == 1;
    for (TokenIds* side : {&pair.tokens.left, &pair.tokens.right}) {
        side->resize(unpackVarint(bytes));
        for (TokenId& id : *side)
            id = static_cast<TokenId>(unpackVarint(bytes));
    }
    return pair;
}

} // namespace lathe
