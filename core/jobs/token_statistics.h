#pragma once

#include "jobs/encoder_memory.h"
#include "options/check_report.h"
#include "text/tokenizer.h"

namespace lathe {

/// An evenly spaced sample of a stream of any length, for tokenizer statistics.
template <typename Item>
class EvenSample {
public:
    void add(const Item& item)
    {
        constexpr std::size_t most = 4096;
        if (m_items.size() == most) {
            for (std::size_t i = 1; 2 * i < most; ++i)
                m_items[i] = std::move(m_items[2 * i]);
            m_items.resize(most / 2);
            m_spacing *= 2;
        }
        if (m_seen++ % m_spacing == 0)
            m_items.push_back(item);
    }
    const std::vector<Item>& items() const { return m_items; }
    /// Whether it has every item of the stream.
    bool isWhole() const { return m_spacing == 1; }

private:
    std::vector<Item> m_items;
    std::int64_t m_seen = 0;
    std::int64_t m_spacing = 1;
};

/// Counts the characters that an English vocabulary lacks or spells out one by one: those of other
/// scripts, Vietnamese tones and emoji.
class ScriptTally {
public:
    void add(std::string_view text);
    bool needsMultilingualModel() const { return m_others * 50 > m_characters; }
    /// The note that says why the default model is that one.
    static Message reasonFor(const std::string& model);

private:
    std::int64_t m_characters = 0;
    std::int64_t m_others = 0;
};

/// How one tokenizer reads a sample of a model's inputs, which must outlive it.
class TokenStatistics {
public:
    enum class Inputs { Pairs, Texts };

    TokenStatistics(const Tokenizer& tokenizer, Inputs inputs, bool isWhole)
        : m_tokenizer(tokenizer), m_inputs(inputs), m_isWhole(isWhole)
    {
    }

    /// Counts a text, or one record of a pair with those fields, and returns its ids.
    TokenIds addText(std::string_view text, const std::vector<std::string>& fields);
    /// Counts an input that has that many tokens, the special ones included.
    void addInput(std::size_t tokens) { m_lengths.push_back(static_cast<std::int64_t>(tokens)); }

    const std::vector<std::int64_t>& lengths() const { return m_lengths; }
    /// The multiple of 32 that fits 99% of the inputs untruncated, capped at the model's limit.
    std::int64_t fullLength(std::int64_t modelLimit) const;
    SequenceLengths lengthsAt(std::int64_t maxLength) const;
    double truncatedFraction(std::int64_t maxLength) const;

    /// Throws InputError, which blames model.source, when much of the text is in a script that the
    /// tokenizer does not know.
    void requireKnownScript(const Path& file, const std::vector<std::string>& otherModels) const;
    /// Reports the percentages of truncated inputs and of unknown tokens, as warnings when high.
    void describeIn(CheckReport& report, std::int64_t maxLength) const;

private:
    const Tokenizer& m_tokenizer;
    Inputs m_inputs;
    bool m_isWhole;
    std::vector<std::int64_t> m_lengths;
    std::int64_t m_texts = 0;
    std::int64_t m_unreadableTexts = 0;
    std::int64_t m_tokens = 0;
    std::int64_t m_unknownTokens = 0;
};

/// The statistics of single texts.
TokenStatistics statisticsOf(const EvenSample<std::string>& texts, const Tokenizer& tokenizer,
                             const std::vector<std::string>& fields = {});

/// `part` over `whole`, and 0 when there is nothing.
double fractionOf(std::int64_t part, std::int64_t whole);

} // namespace lathe
