#include "data/corpus/verification.h"

#include "base/encoding.h"
#include "base/packing.h"
#include "base/strings.h"
#include "data/corpus/file_cursor.h"
#include "data/corpus/token_part.h"
#include "data/datasets/splits.h"
#include "system/file_manifest.h"

#include <algorithm>

namespace lathe {
namespace {

void addProblem(Verification& found, const Message& problem)
{
    if (std::ranges::count(found.problems, problem) == 0)
        found.problems.push_back(problem);
}

/// Runs one check. Its InputError is recorded as a problem, so that the other checks still run.
template <typename Check>
bool passes(Verification& found, Check&& check)
{
    try {
        check();
        return true;
    } catch (const InputError& error) {
        addProblem(found, error.message());
        return false;
    }
}

/// Returns whether all the files are as recorded. Each other one is recorded as a problem.
bool filesMatch(const Path& folder, const FileManifest& files, Verification& found,
                const Progress& progress)
{
    bool match = true;
    verifyManifest(folder, files, progress, [&](const FileMismatch& mismatch) {
        match = false;
        addProblem(found, mismatch.cause == FileMismatch::Cause::Unreadable
                              ? mismatch.error
                              : msg("%1 has changed: its SHA-256 is not the one in the manifest.",
                                    mismatch.file));
    });
    return match;
}

void verifyHashes(const Path& folder, const Json& manifest, Verification& found,
                  const Progress& progress)
{
    const Json hashes = manifest.value("output_sha256", Json::object());
    if (hashes.empty())
        found.notes.push_back(
            msg("The manifest has no output_sha256, so no file is checked against it."));
    FileManifest files;
    for (const auto& entry : hashes.items())
        files.push_back({entry.key(), entry.value()});
    filesMatch(folder, files, found, progress);
}

void requireCorpusSplit(const CorpusFolder& corpus, std::size_t split, const Progress& progress)
{
    FileCursor texts(corpus.textFile(split));
    FileCursor rows(corpus.rowFile(split));
    CorpusRowParser parser;
    CorpusFolder::Split counted;
    const CorpusFolder::Split& recorded = corpus.splits[split];
    while (const auto line = rows.line()) {
        if (counted.sentences++ % 65536 == 0)
            progress.report({msg("Checking %1", rows.path().filename()), counted.sentences,
                             recorded.sentences});
        CorpusRow row = parser.parse(*line);
        const std::string_view text = texts.line().value_or("");
        if (row.fault.empty() && row.text != text && row.text != text.substr(markLength(text)))
            row.fault = msg("the text is not that line of %1", texts.path().filename());
        if (!row.fault.empty())
            throw InputError(msg("%1, line %2: %3.", rows.path(), counted.sentences, row.fault));
        counted.characters += static_cast<std::int64_t>(characterCount(row.text));
        ++counted.sources[std::string(row.source)];
    }
    if (texts.line())
        throw InputError(msg("%1 has more lines than %2.", texts.path(), rows.path().filename()));
    if (counted.sentences != recorded.sentences || counted.characters != recorded.characters ||
        counted.sources != recorded.sources)
        throw InputError(msg("%1 does not have the counts of %2.", corpus.path / "stats.json",
                             rows.path().filename()));
}

void requireSize(const TokenData& data, std::size_t split, TokenDataFile which)
{
    const std::uint64_t size = File::openToRead(data.file(split, which)).size();
    const std::uint64_t expected = tokenFileBytes(
        data.splits[split].sentences, data.splits[split].storedTokens, data.width)[which];
    if (size != expected)
        throw InputError(msg("%1 has %2 bytes, where the manifest's counts need %3.",
                             data.file(split, which), size, expected));
}

/// Checks each sentence in a split's four files, whose sizes must already be verified. Given a
/// model, it also compares the tokens with the corpus's rows.
class SplitWalk {
public:
    SplitWalk(const TokenData& data, std::size_t split, const SentencePiece* model)
        : m_data(data), m_split(split), m_model(model)
    {
        for (const TokenDataFile which : {TokenFile, OffsetFile, RowFile, SourceFile})
            m_files.emplace_back(data.file(split, which));
        if (model != nullptr)
            m_rows.emplace(CorpusFolder{data.corpus}.rowFile(split));
    }

    void run(const Progress& progress)
    {
        const TokenData::Split& counts = m_data.splits[m_split];
        auto begin = next<std::uint64_t>(OffsetFile);
        if (begin != 0)
            throw faultIn(OffsetFile, msg("the first offset is not 0"));
        for (; m_index < counts.sentences; ++m_index) {
            if (m_index % 65536 == 0)
                progress.report({msg("Checking %1", splitTitle(splitNames[m_split])),
                                 static_cast<std::int64_t>(m_index),
                                 static_cast<std::int64_t>(counts.sentences)});
            const auto end = next<std::uint64_t>(OffsetFile);
            if (end < begin + 2 || end > counts.storedTokens || end - begin > maxLineBytes)
                throw faultIn(OffsetFile, msg("its end is out of order"));
            checkSentence(end - std::exchange(begin, end));
        }
        if (begin != counts.storedTokens)
            throw faultIn(OffsetFile, msg("tokens are left behind the last offset"));
    }

private:
    template <typename Number>
    Number next(TokenDataFile which)
    {
        std::string_view bytes = m_files[which].bytes(sizeof(Number));
        return unpack<Number>(bytes);
    }

    InputError faultIn(TokenDataFile which, const Message& fault) const
    {
        return InputError(msg("%1, sentence %2: %3.", m_files[which].path(), m_index, fault));
    }

    void checkSentence(std::uint64_t length)
    {
        unpackTokens(m_files[TokenFile].bytes(length * m_data.width), m_data.width, m_ids);
        if (m_ids.size() != length || m_ids.front() != m_data.special.begin ||
            m_ids.back() != m_data.special.end)
            throw faultIn(TokenFile, msg("it does not lie between BOS and EOS"));
        const auto content = std::span(m_ids).subspan(1, m_ids.size() - 2);
        for (const TokenId id : content) {
            if (id < 0 || id >= m_data.vocabularySize)
                throw faultIn(TokenFile, msg("an id is beyond the vocabulary"));
            if (m_data.special.contains(id))
                throw faultIn(TokenFile, msg("a special token is inside it"));
        }
        const auto source = next<std::uint8_t>(SourceFile);
        if (source >= m_data.sources.size())
            throw faultIn(SourceFile, msg("there is no source with its id"));
        const auto position = next<std::uint64_t>(RowFile);
        if (!m_rows)
            return;
        if (position != m_rows->position())
            throw faultIn(RowFile, msg("its row does not start at that byte"));
        const CorpusRow row = m_parser.parse(m_rows->line().value_or(""));
        if (row.source != m_data.sources[source])
            throw faultIn(SourceFile, msg("its row has another source"));
        if (!m_model->restores(content, row.text))
            throw faultIn(TokenFile, msg("its tokens do not spell its row"));
    }

    const TokenData& m_data;
    std::size_t m_split;
    const SentencePiece* m_model;
    std::vector<FileCursor> m_files;
    std::optional<FileCursor> m_rows;
    CorpusRowParser m_parser;
    TokenIds m_ids;
    std::uint64_t m_index = 0;
};

void verifyTokenData(const Path& folder, const MovedInputs& moved, Verification& found,
                     const Progress& progress)
{
    TokenData data = TokenData::read(folder);
    verifyHashes(folder, data.manifest, found, progress);
    passes(found, [&] {
        // The manifest has no hash of its own, so compare it with stats.json, which has one.
        if (nlohmann::json(readJsonFile(folder / "stats.json")) !=
            nlohmann::json{{"splits", data.manifest["splits"]}})
            throw InputError(
                msg("%1 and stats.json have different statistics.", folder / "manifest.json"));
    });
    data.relocate(moved);
    const auto isAtHand = [&](const Path& input, const Path& given, const Message& note) {
        if (given.empty() && !std::filesystem::exists(input))
            found.notes.push_back(note);
        return !given.empty() || std::filesystem::exists(input);
    };
    std::optional<SentencePiece> model;
    if (isAtHand(data.tokenizer, moved.tokenizer,
                 msg("The tokenizer is no longer at %1, so the tokens are not compared with the "
                     "text. Give --tokenizer.",
                     data.tokenizer)))
        passes(found, [&] { model = data.model(); });
    const bool hasCorpus = isAtHand(data.corpus, moved.corpus,
                                    msg("The corpus is no longer at %1, so the tokens are not "
                                        "compared with the text. Give --corpus.",
                                        data.corpus));
    for (std::size_t split = 0; split < splitNames.size(); ++split) {
        const Path rows = CorpusFolder{data.corpus}.rowFile(split);
        const auto recorded = recordedInput(data.manifest, rows.filename());
        const ManifestEntry entry{rows.filename(), recorded ? recorded->second : ""};
        const bool hasRows = hasCorpus && filesMatch(data.corpus, {entry}, found, progress);
        bool whole = true;
        for (const TokenDataFile which : {TokenFile, OffsetFile, RowFile, SourceFile})
            whole = passes(found, [&] { requireSize(data, split, which); }) && whole;
        if (whole)
            passes(found, [&] {
                SplitWalk(data, split, model && hasRows ? &*model : nullptr).run(progress);
            });
    }
}

void verifyCorpus(const Path& folder, Verification& found, const Progress& progress)
{
    const CorpusFolder corpus = CorpusFolder::read(folder);
    verifyHashes(folder, corpus.manifest, found, progress);
    for (std::size_t split = 0; split < splitNames.size(); ++split)
        passes(found, [&] { requireCorpusSplit(corpus, split, progress); });
}

} // namespace

Verification verifyFolder(const Path& folder, const MovedInputs& moved, const Progress& progress)
{
    const FolderKind kind = kindOfFolder(folder);
    if (kind == FolderKind::Other)
        throw InputError(msg("%1 is not a corpus, a trained tokenizer or token data.", folder));
    Verification found;
    passes(found, [&] {
        if (kind == FolderKind::TokenData)
            verifyTokenData(folder, moved, found, progress);
        else if (kind == FolderKind::Corpus)
            verifyCorpus(folder, found, progress);
        else
            verifyHashes(folder, TokenizerFolder::read(folder).manifest, found, progress);
    });
    return found;
}

} // namespace lathe
