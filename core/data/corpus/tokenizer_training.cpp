#include "data/corpus/tokenizer_training.h"

#include "base/encoding.h"
#include "base/numbers.h"
#include "base/random.h"
#include "data/corpus/file_cursor.h"
#include "system/process.h"

#include <sentencepiece_trainer.h>

#include <cmath>
#include <csignal>
#include <cstring>

namespace lathe {
namespace {

constexpr std::size_t longestTrainingText = 4192;

/// Characters that sentencepiece reserves: U+2585 for an unknown character, and NUL for the end of
/// a sentence.
constexpr std::array<std::string_view, 2> reservedCharacters{"\u2585", {"\0", 1}};

/// Feeds sentencepiece a uniform, seeded sample of the lines, in file order. The library skips a
/// line that is too long or holds U+2585, so such a line is fed in chunks, without its reserved
/// characters.
class SampledLines : public sentencepiece::SentenceIterator {
public:
    SampledLines(const TrainingText& text, const TokenizerRecipe& recipe)
        : m_file(text.file), m_random{recipe.seed}, m_left(text.sentences),
          m_wanted(recipe.maxSentences), m_cutsAtReserved(recipe.rules == DataRules::Current)
    {
        // BPE crashes on text in which no two characters can join, such as single digits.
        if (recipe.type == "bpe" && recipe.rules == DataRules::Current)
            m_value = "  ";
    }

    bool done() const override { return m_value.empty(); }
    const std::string& value() const override { return m_value; }
    sentencepiece::util::Status status() const override { return {}; }

    void Next() override
    {
        m_value.clear();
        while (m_value.empty() && (!m_rest.empty() || takeSampledLine()))
            m_value = takeChunk();
    }

private:
    bool takeSampledLine()
    {
        for (std::optional<std::string_view> line;
             m_rest.empty() && m_left > 0 && (line = m_file.line());) {
            if (static_cast<std::int64_t>(m_random.below(m_left--)) < m_wanted) {
                --m_wanted;
                m_rest = line->substr(markLength(*line));
            }
        }
        return !m_rest.empty();
    }

    /// Takes the next chunk of the current line. Empty if a reserved character comes first.
    std::string_view takeChunk()
    {
        const std::size_t length = validUtf8Length(m_rest.substr(0, longestTrainingText));
        std::string_view chunk = m_rest.substr(0, std::max<std::size_t>(length, 1));
        std::size_t taken = chunk.size();
        for (const std::string_view reserved : reservedCharacters) {
            if (const std::size_t at = chunk.find(reserved); m_cutsAtReserved && at != chunk.npos) {
                chunk = chunk.substr(0, at);
                taken = at + reserved.size();
            }
        }
        m_rest.remove_prefix(taken);
        return chunk;
    }

    FileCursor m_file;
    Random m_random;
    std::int64_t m_left;
    std::int64_t m_wanted;
    bool m_cutsAtReserved;
    std::string_view m_rest;
    /// The first sentence fed is a space, since a model without a piece for it cannot decode one.
    std::string m_value = " ";
};

std::unordered_map<std::string, std::string> trainerSettings(const TrainingText& text,
                                                             const TokenizerRecipe& recipe)
{
    const auto flag = [](bool value) { return value ? "true" : "false"; };
    const auto sentences = static_cast<double>(text.sentences);
    const double characters = static_cast<double>(text.characters) *
                              std::min(1.0, static_cast<double>(recipe.maxSentences) / sentences);
    const SpecialIds special;
    return {{"model_type", recipe.type},
            {"vocab_size", std::to_string(recipe.vocabularySize)},
            {"hard_vocab_limit", flag(!recipe.shrinkToFit)},
            {"character_coverage", formatNumber(recipe.coverage)},
            {"max_sentencepiece_length", std::to_string(recipe.longestPiece)},
            {"split_digits", flag(recipe.splitDigits)},
            {"add_dummy_prefix", flag(recipe.addPrefix)},
            {"byte_fallback", "true"},
            {"normalization_rule_name", recipe.folds ? "nmt_nfkc_cf" : "identity"},
            {"remove_extra_whitespaces", flag(recipe.folds)},
            {"allow_whitespace_only_pieces", "true"},
            {"required_chars", std::string(spaceMarker)},
            {"max_sentence_length", std::to_string(longestTrainingText)},
            {"train_extremely_large_corpus", flag(characters > 1.5e9)},
            {"num_threads", "16"}, // fixed, since the trained model depends on it
            {"pad_id", std::to_string(special.pad)},
            {"unk_id", std::to_string(special.unknown)},
            {"bos_id", std::to_string(special.begin)},
            {"eos_id", std::to_string(special.end)}};
}

/// The integer that follows `label` in a line of sentencepiece's log.
std::optional<std::int64_t> numberAfter(std::string_view line, std::string_view label)
{
    const std::size_t at = line.find(label);
    if (at == line.npos)
        return std::nullopt;
    line.remove_prefix(at + label.size());
    return parseInteger(line.substr(0, line.find_first_not_of("0123456789")));
}

/// Parses sentencepiece's log, which is its only report of progress and of failure.
class TrainingLog {
public:
    explicit TrainingLog(const TokenizerRecipe& recipe) : m_size(recipe.vocabularySize) {}

    void read(const std::string& line)
    {
        m_lastLine = line.empty() || line.starts_with("Program terminated") ? m_lastLine : line;
        const auto pieces = numberAfter(line, " size=");
        if (pieces && line.find("Added: freq=") != line.npos) {
            m_update = {msg("Training"), *pieces, m_size};
        } else if (pieces && line.find("EM sub_iter=0") != line.npos) {
            // Each unigram round drops a quarter of the pieces, down to 1.1 times the target.
            const double excess = static_cast<double>(*pieces) / static_cast<double>(m_size) / 1.1;
            const double rounds = std::ceil(std::log(std::max(1.0, excess)) / std::log(4.0 / 3));
            m_update = {msg("Training"), m_update.done + 1,
                        m_update.done + 2 + std::llround(rounds)};
        }
    }

    const ProgressUpdate& update() const { return m_update; }

    Message failure(const ChildProcess::Exit& exit) const
    {
        if (const auto most = numberAfter(m_lastLine, "Please set it to a value <= "))
            return msg("model.vocab_size is %1, but this corpus gives at most %2 pieces. Start a "
                       "new run with that size or less, or with model.shrink_to_fit.",
                       m_size, *most);
        if (const auto least = numberAfter(m_lastLine, " vs ");
            least && m_lastLine.find("required_chars") != std::string::npos)
            return msg("model.vocab_size is %1, but the bytes and this corpus's characters alone "
                       "take %2. Start a new run with more, or with a lower model.coverage.",
                       m_size, *least);
        if (exit.signal == SIGKILL || m_lastLine.find("bad_alloc") != std::string::npos)
            return msg("Training was killed, as happens when memory runs out. Start a new run with "
                       "a lower data.max_sentences.");
        if (exit.signal != 0)
            return msg("sentencepiece was ended by signal %1 (%2) after: %3", exit.signal,
                       strsignal(exit.signal), m_lastLine);
        return msg("Training failed: %1", m_lastLine);
    }

private:
    std::int64_t m_size;
    ProgressUpdate m_update{msg("Collecting pieces")};
    std::string m_lastLine;
};

} // namespace

std::string trainTokenizer(const TrainingText& text, const TokenizerRecipe& recipe,
                           const Path& scratch, const Progress& progress)
{
    auto [ours, theirs] = makeChannel();
    const auto train = [&] {
        SampledLines lines(text, recipe);
        std::string model;
        const auto status = sentencepiece::SentencePieceTrainer::Train(
            trainerSettings(text, recipe), &lines, &model);
        if (!status.ok())
            throw Error(verbatim(status.ToString()));
        File::create(scratch).write(model);
    };
    ChildProcess child(train, theirs.number());
    theirs = Descriptor();
    TrainingLog log(recipe);
    for (LineChannel channel(std::move(ours));;) {
        progress.report(log.update());
        if (const auto line = channel.receive(100))
            log.read(*line);
        else if (channel.isClosed())
            break;
    }
    if (const ChildProcess::Exit exit = child.wait(); exit.status != 0 || exit.signal != 0)
        throw Error(log.failure(exit));
    return readFile(scratch);
}

std::string vocabularyListing(const SentencePieceFile& model)
{
    std::string listing;
    for (const auto& piece : model.pieces)
        listing += piece.text + "\t" + formatNumber(piece.score) + "\n";
    return listing;
}

} // namespace lathe
