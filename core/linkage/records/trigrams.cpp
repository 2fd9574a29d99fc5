#include "linkage/records/trigrams.h"

#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

std::uint32_t sixBits(char letter)
{
    if (letter >= 'a' && letter <= 'z')
        return 1 + letter - 'a';
    if (letter >= '0' && letter <= '9')
        return 27 + letter - '0';
    // Bytes of letters that have no transliteration share the remaining codes with the point.
    return letter == ' ' ? 0 : 37 + static_cast<unsigned char>(letter) % 27;
}

} // namespace

void appendTrigrams(std::string_view text, std::vector<std::uint32_t>& trigrams)
{
    std::uint32_t window = text.empty() ? 0 : sixBits(text.front());
    for (std::size_t middle = 0; middle < text.size(); ++middle) {
        const char next = middle + 1 < text.size() ? text[middle + 1] : ' ';
        window = (window << 6 | sixBits(next)) % trigramCount;
        if (text[middle] != ' ')
            trigrams.push_back(window);
    }
}

void mergeTerms(std::vector<Term>& terms)
{
    std::sort(terms.begin(), terms.end(), [](const Term& first, const Term& second) {
        return first.id != second.id ? first.id < second.id : first.weight < second.weight;
    });
    std::size_t kept = 0;
    for (const Term& term : terms) {
        if (kept > 0 && terms[kept - 1].id == term.id)
            terms[kept - 1].weight += term.weight;
        else
            terms[kept++] = term;
    }
    terms.resize(kept);
}

void scaleToNorm(std::span<Term> terms, float norm)
{
    float squares = 0;
    for (const Term& term : terms)
        squares += term.weight * term.weight;
    const float factor = squares > 0 ? norm / std::sqrt(squares) : 0;
    for (Term& term : terms)
        term.weight *= factor;
}

float dotProduct(std::span<const Term> first, std::span<const Term> second)
{
    float sum = 0;
    for (std::size_t one = 0, other = 0; one < first.size() && other < second.size();) {
        const std::uint32_t id = first[one].id;
        const std::uint32_t otherId = second[other].id;
        sum += static_cast<float>(id == otherId) * first[one].weight * second[other].weight;
        one += id <= otherId;
        other += otherId <= id;
    }
    return sum;
}

} // namespace lathe
