#include "data/corpus/token_merge.h"

#include "base/encoding.h"
#include "base/packing.h"
#include "base/strings.h"
#include "data/corpus/token_data.h"
#include "data/datasets/splits.h"

namespace lathe {
namespace {

constexpr std::int64_t mostBadRowsNamed = 5;

template <typename Number>
void writeNumber(OutputFile& file, Number number)
{
    std::string bytes;
    pack(bytes, number);
    file.write(bytes);
}

} // namespace

BadRows::BadRows(Path report) : m_path(std::move(report))
{
    std::filesystem::remove(m_path);
}

void BadRows::add(const Path& file, std::int64_t line, const Message& fault)
{
    const auto faultIn = [&](const Path& shown) {
        return msg("%1, line %2: %3.", shown, line, fault);
    };
    if (m_count++ < mostBadRowsNamed)
        m_first.push_back(faultIn(m_count == 1 ? file : file.filename()));
    if (!m_report)
        m_report = File::create(m_path);
    m_report->write(faultIn(file).english() + "\n");
}

void BadRows::throwIfAny() const
{
    if (m_count > 0)
        throw Error(sentences(
            {m_count == 1 ? msg("A row is bad.") : msg("%1 rows are bad.", m_count),
             sentences(m_first),
             m_count > mostBadRowsNamed ? msg("All are listed in %1.", m_path) : Message()}));
}

SplitMerger::SplitMerger(const CorpusFolder& corpus, const TokenizerFolder& tokenizer,
                         std::size_t split, const Path& folder, BadRows& badRows)
    : m_corpus(corpus), m_tokenizer(tokenizer), m_split(split), m_badRows(badRows),
      m_text(corpus.textFile(split))
{
    for (const char* suffix : tokenFileSuffixes)
        m_files.emplace_back(folder / tokenFileName(split, suffix));
    writeNumber(m_files[OffsetFile], std::uint64_t{0});
}

void SplitMerger::add(std::string_view part)
{
    while (!part.empty()) {
        const EncodedRow row = takeEncodedRow(part);
        const auto text = m_text.line();
        ++m_counts.sentences;
        if (!row.fault.empty())
            m_badRows.add(m_corpus.rowFile(m_split), m_counts.sentences, row.fault);
        else if (m_misalignment.empty() && m_badRows.isEmpty())
            addRow(row, text);
    }
}

void SplitMerger::addRow(const EncodedRow& row, std::optional<std::string_view> text)
{
    const SentencePiece& model = m_tokenizer.model;
    unpackTokens(row.tokens, tokenWidth(model.file().pieces.size()), m_ids);
    const auto content = std::span(m_ids).subspan(1, m_ids.size() - 2);
    if (text && m_counts.sentences == 1 && !model.restores(content, *text))
        text->remove_prefix(markLength(*text));
    if (!text || !model.restores(content, *text)) {
        const Path rowFile = m_corpus.rowFile(m_split).filename();
        const std::string decoded = inQuotes(model.decode(content));
        m_misalignment = text ? msg("%1, line %2: %3, where %4 has %5.", m_text.path(),
                                    m_counts.sentences, inQuotes(*text), rowFile, decoded)
                              : msg("%1, line %2: the file ends, where %3 has %4.", m_text.path(),
                                    m_counts.sentences, rowFile, decoded);
        return;
    }
    m_counts.characters += static_cast<std::int64_t>(characterCount(*text));
    m_counts.contentTokens += std::ssize(content);
    m_counts.storedTokens += std::ssize(m_ids);
    m_longest = std::max(m_longest, std::ssize(m_ids));
    ++m_sourceCounts[row.source];
    m_files[TokenFile].write(row.tokens);
    writeNumber(m_files[OffsetFile], m_counts.storedTokens);
    writeNumber(m_files[RowFile], row.position);
    writeNumber(m_files[SourceFile], row.source);
}

void SplitMerger::requireRecordedCounts(const SourceCounts& sources) const
{
    const auto require = [&](const Json& found, const Json& recorded, const char* key,
                             const Path& folder) {
        if (found != recorded)
            throw Error(msg("%1 has %2 as the %3 of %4, but the rows give %5.",
                            folder / "stats.json", dumpJson(recorded, -1), key,
                            splitTitle(splitNames[m_split]), dumpJson(found, -1)));
    };
    const TokenizerFolder::Split& recorded = m_tokenizer.splits[m_split];
    require(m_counts.sentences, recorded.sentences, "sentences", m_tokenizer.path);
    require(m_counts.characters, recorded.characters, "characters", m_tokenizer.path);
    require(m_counts.contentTokens, recorded.contentTokens, "tokens_without_special_tokens",
            m_tokenizer.path);
    require(m_counts.storedTokens, recorded.storedTokens, "tokens_with_bos_eos_per_sentence",
            m_tokenizer.path);
    require(sources, m_corpus.splits[m_split].sources, "primary_sources", m_corpus.path);
}

Json SplitMerger::finish(Json& hashes)
{
    if (!m_misalignment.empty())
        throw Error(m_misalignment);
    if (m_text.line())
        throw Error(msg("%1, line %2: %3 has no row for this line.", m_text.path(),
                        m_counts.sentences + 1, m_corpus.rowFile(m_split).filename()));
    const std::vector<std::string> names = m_corpus.sourceNames();
    SourceCounts sources;
    for (std::size_t id = 0; id < names.size(); ++id) {
        if (m_sourceCounts[id] > 0)
            sources[names[id]] = m_sourceCounts[id];
    }
    requireRecordedCounts(sources);
    Json sizes;
    for (std::size_t file = 0; file < m_files.size(); ++file)
        sizes[tokenFileSuffixes[file]] = m_files[file].finish(hashes);
    return {{"sentences", m_counts.sentences},
            {"stored_tokens", m_counts.storedTokens},
            {"content_tokens", m_counts.contentTokens},
            {"characters", m_counts.characters},
            {"prediction_pairs", m_counts.storedTokens - m_counts.sentences},
            {"max_sequence_tokens", m_longest},
            {"primary_sources", sources},
            {"file_bytes", sizes}};
}

} // namespace lathe
