#include "linkage/scores/similarity.h"

#include "linkage/records/normal_form.h"

#include <array>
#include <cmath>

namespace lathe {
namespace {

/// A normal form without its spaces, as people differ on "Mc Coy" and "0113 496".
class Compact {
public:
    explicit Compact(std::string_view text)
    {
        for (const char letter : text.substr(0, m_letters.size())) {
            m_letters[m_size] = letter;
            m_size += letter != ' ';
        }
    }
    std::string_view view() const { return {m_letters.data(), m_size}; }

private:
    std::array<char, maxComparedBytes> m_letters;
    std::size_t m_size = 0;
};

/// Whether `text` has the code, also where it is written in pieces or inside a longer code.
bool holdsCode(std::string_view text, std::string_view compact, std::string_view code)
{
    if (code.size() >= 5)
        return compact.find(code) != std::string_view::npos;
    const auto isDigitAt = [](std::string_view in, std::size_t place) {
        return place < in.size() && (hasDigit(in.substr(place, 1)) || in[place] == '.');
    };
    // "v7" and "7" are one version, as "51st" and "51" are one street.
    const std::size_t first = code.find_first_of("0123456789");
    const std::string_view number = code.substr(first, code.find_last_of("0123456789") + 1 - first);
    for (std::size_t at = text.find(number); at != std::string_view::npos;
         at = text.find(number, at + 1)) {
        if (!isDigitAt(text, at - 1) && !isDigitAt(text, at + number.size()))
            return true;
    }
    return false;
}

Comparison::Codes compareCodes(std::string_view one, std::string_view other,
                               const std::array<Compact, 2>& compacts)
{
    std::array<int, 2> found{};
    std::array<int, 2> lacking{};
    for (const std::size_t side : {0, 1}) {
        forEachWord(side == 0 ? one : other, [&](std::string_view word) {
            if (hasDigit(word))
                ++(holdsCode(side == 0 ? other : one, compacts[1 - side].view(), word)
                       ? found
                       : lacking)[side];
        });
    }
    const bool shares = found[0] + found[1] > 0;
    if (lacking[0] > 0 && lacking[1] > 0)
        return shares ? Comparison::Overlap : Comparison::Differ;
    if (lacking[0] + lacking[1] > 0)
        return shares ? Comparison::OneHasMore : Comparison::OneHasNone;
    return shares ? Comparison::Same : Comparison::NoCodes;
}

/// One typing error changes three 3-grams, which is most of a short word's.
float editSimilarity(std::string_view one, std::string_view other)
{
    if (one.size() > other.size())
        std::swap(one, other);
    if (one.size() > 64 || 2 * one.size() < other.size())
        return 0;
    return 1 -
           1.5F * static_cast<float>(editDistance(one, other)) / static_cast<float>(other.size());
}

std::uint8_t percent(float similarity)
{
    return static_cast<std::uint8_t>(std::clamp(similarity, 0.0F, 1.0F) * 100);
}

} // namespace

int editDistance(std::string_view one, std::string_view other)
{
    if (one.empty())
        return static_cast<int>(other.size());
    // Hyyrö's bit-parallel algorithm: one column of the table of differences in each step.
    std::array<std::uint64_t, 256> places;
    for (const std::string_view text : {one, other}) {
        for (const unsigned char letter : text)
            places[letter] = 0;
    }
    for (std::size_t place = 0; place < one.size(); ++place)
        places[static_cast<unsigned char>(one[place])] |= std::uint64_t{1} << place;
    const std::uint64_t last = std::uint64_t{1} << (one.size() - 1);
    std::uint64_t up = ~std::uint64_t{0};
    std::uint64_t down = 0;
    std::uint64_t diagonal = 0;
    std::uint64_t before = 0;
    auto distance = static_cast<int>(one.size());
    for (const unsigned char letter : other) {
        const std::uint64_t equal = places[letter];
        const std::uint64_t swapped = ((~diagonal & equal) << 1) & before;
        diagonal = (((equal & up) + up) ^ up) | equal | down | swapped;
        const std::uint64_t rises = down | ~(diagonal | up);
        const std::uint64_t falls = diagonal & up;
        distance += int{(rises & last) != 0} - int{(falls & last) != 0};
        up = falls << 1 | ~(diagonal | (rises << 1 | 1));
        down = (rises << 1 | 1) & diagonal;
        before = equal;
    }
    return distance;
}

Comparison compareValues(const ComparedColumn& column, std::uint32_t one, std::uint32_t other)
{
    if (one == ComparedColumn::missing || other == ComparedColumn::missing)
        return {};
    if (one == other)
        return {Comparison::equal};
    if (column.kind == ValueKind::Amount) {
        const float distance = std::abs(column.logAmounts[one] - column.logAmounts[other]);
        return {std::isnan(distance) ? std::uint8_t{0} : percent(std::exp(-distance))};
    }
    const std::string_view text = column.values[one];
    const std::string_view otherText = column.values[other];
    if (column.kind == ValueKind::Date)
        return {percent(editSimilarity(text, otherText))};
    const std::array compacts{Compact(text), Compact(otherText)};
    if (compacts[0].view() == compacts[1].view())
        return {Comparison::equal};
    const float cosine = dotProduct(column.vectors[one], column.vectors[other]);
    if (column.kind == ValueKind::Text)
        return {percent(cosine), compareCodes(text, otherText, compacts)};
    return {percent(std::max(cosine, editSimilarity(compacts[0].view(), compacts[1].view())))};
}

} // namespace lathe
