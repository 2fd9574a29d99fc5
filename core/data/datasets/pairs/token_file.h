#pragma once

#include "base/hash.h"
#include "data/datasets/pairs/token_pairs.h"
#include "system/mapped_file.h"

#include <future>

// A file of tokenized pairs holds each pair as variable-length integers, then each pair's offset,
// the number of pairs, and the SHA-256 of all that.
namespace lathe {

/// A labelled pair as training reads it.
struct LabelledTokens {
    TokenPair tokens;
    bool label = false;
    std::int64_t row = 0;    ///< in the pair file, from 0
    std::uint64_t input = 0; ///< its pairKey()
};

/// Tokenizes a stream of pairs into a file, on `threads` threads beside the caller's.
class TokenFileWriter {
public:
    TokenFileWriter(const Path& path, const PairTokenizer& tokenizer, int threads);

    void add(const TextPair& pair);
    /// The file appears now, or not at all.
    void commit();

private:
    void startBatch();
    void writeBatch(const std::vector<TextPair>& pairs);
    void write(std::string_view bytes);

    const PairTokenizer& m_tokenizer;
    int m_threads;
    PendingFile m_file;
    Hasher m_hasher;
    std::uint64_t m_size = 0;
    std::deque<std::uint64_t> m_offsets;
    std::vector<TextPair> m_batch;
    std::size_t m_batchBytes = 0;
    std::future<void> m_writing; ///< last, so that it ends before the members that it uses
};

/// A mapped file of tokenized pairs. It takes no memory that the kernel cannot drop.
class TokenFile {
public:
    /// Whether the file is there and matches its hash. Only such a file may be opened.
    static bool isIntact(const Path& path, const Progress& progress);

    explicit TokenFile(const Path& path);

    std::size_t size() const { return m_offsets.size() / sizeof(std::uint64_t); }
    LabelledTokens operator[](std::size_t index) const;

private:
    MappedFile m_file;
    std::string_view m_offsets;
};

} // namespace lathe
