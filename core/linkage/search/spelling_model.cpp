#include "linkage/search/spelling_model.h"

#include "linkage/records/normal_form.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace lathe {
namespace {

struct SourceGram {
    std::uint64_t hash = 0;
    float middle = 0; ///< from 0 at the start of the text to 1 at its end
    float reach = 0;  ///< half its length, on that scale
};

/// The 2-, 3- and 5-grams of each word with its spaces, and the whole words.
std::vector<SourceGram> sourceGramsOf(std::string_view text)
{
    std::vector<SourceGram> grams;
    const std::string padded = ' ' + std::string(text) + ' ';
    const auto length = static_cast<float>(text.size());
    const auto add = [&](std::size_t start, std::size_t size) {
        grams.push_back(
            {std::hash<std::string_view>()(std::string_view(padded).substr(start, size)),
             (static_cast<float>(start) + static_cast<float>(size) / 2 - 1) / length,
             static_cast<float>(size) / 2 / length});
    };
    forEachWord(text, [&](std::string_view word) {
        const auto first = static_cast<std::size_t>(word.data() - text.data());
        for (const std::size_t size : {2, 3, 5}) {
            for (std::size_t start = 0; start + size <= word.size() + 2; ++start)
                add(first + start, size);
        }
        if (word.size() > 3)
            add(first, word.size() + 2);
    });
    return grams;
}

} // namespace

SpellingModel::SpellingModel(std::span<const Example> examples)
{
    for (const auto& [source, target] : examples) {
        for (const SourceGram& gram : sourceGramsOf(source))
            m_sources.push_back(gram.hash);
    }
    std::ranges::sort(m_sources);
    m_sources.erase(std::unique(m_sources.begin(), m_sources.end()), m_sources.end());

    struct Parameter {
        std::uint32_t source = 0;
        std::uint32_t trigram = 0;
    };
    std::vector<Parameter> parameters;
    std::unordered_map<std::uint64_t, std::uint32_t> parameterOf;
    Ragged<Term>
        alignments; // for each target 3-gram: the parameters that may explain it, with priors
    std::vector<float> occurrences(m_sources.size());
    std::vector<std::uint32_t> trigrams;
    std::vector<Term> row;
    for (const auto& [source, target] : examples) {
        std::vector<SourceGram> grams = sourceGramsOf(source);
        for (SourceGram& gram : grams) {
            gram.hash = std::ranges::lower_bound(m_sources, gram.hash) - m_sources.begin();
            ++occurrences[gram.hash];
        }
        trigrams.clear();
        appendTrigrams(target, trigrams);
        for (std::size_t place = 0; place < trigrams.size(); ++place) {
            row.clear();
            const float middle =
                (static_cast<float>(place) + 0.5F) / static_cast<float>(trigrams.size());
            for (const SourceGram& gram : grams) {
                const float distance = std::abs(middle - gram.middle) / (0.08F + gram.reach / 2);
                if (distance > 2)
                    continue;
                const auto [entry, isNew] =
                    parameterOf.try_emplace(gram.hash << 32 | trigrams[place],
                                            static_cast<std::uint32_t>(parameters.size()));
                if (isNew)
                    parameters.push_back({static_cast<std::uint32_t>(gram.hash), trigrams[place]});
                row.push_back({entry->second, std::exp(-distance * distance / 2)});
            }
            alignments.add(row);
        }
    }

    // An n-gram that was seen once would explain any 3-gram perfectly, so rare ones are discounted.
    constexpr float discount = 3;
    std::vector<float> probabilities(parameters.size(), 1);
    std::vector<float> counts(parameters.size());
    for (int round = 0; round < 2; ++round) {
        std::ranges::fill(counts, 0);
        for (std::size_t target = 0; target < alignments.size(); ++target) {
            float sum = 0;
            for (const Term& link : alignments[target])
                sum += link.weight * probabilities[link.id];
            for (const Term& link : alignments[target])
                counts[link.id] += link.weight * probabilities[link.id] / sum;
        }
        for (std::size_t place = 0; place < parameters.size(); ++place)
            probabilities[place] =
                counts[place] / (occurrences[parameters[place].source] + discount);
    }
    m_targets = Ragged<Term>::grouped(m_sources.size(), [&](const auto& add) {
        for (std::size_t place = 0; place < parameters.size(); ++place) {
            if (probabilities[place] > 0.002F)
                add(parameters[place].source,
                    Term{parameters[place].trigram, probabilities[place]});
        }
    });
}

void SpellingModel::predict(std::string_view source, std::vector<Term>& trigrams) const
{
    for (const SourceGram& gram : sourceGramsOf(source)) {
        const auto found = std::ranges::lower_bound(m_sources, gram.hash);
        if (found == m_sources.end() || *found != gram.hash)
            continue;
        const std::span<const Term> targets = m_targets[found - m_sources.begin()];
        trigrams.insert(trigrams.end(), targets.begin(), targets.end());
    }
}

} // namespace lathe
