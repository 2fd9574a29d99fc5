#include "data/examples/business_records.h"

#include "base/random.h"
#include "base/strings.h"

#include <array>
#include <map>

namespace lathe {
namespace {

using WordList = std::vector<std::string>;

struct Country {
    std::string name;
    std::string code;
    WordList legalForms;
    WordList cities;
};

const std::vector<Country> countries{
    {"United States",
     "US",
     {"Incorporated", "Corporation", "Company"},
     {"Denver", "Austin", "Portland", "Boston", "Chicago", "Seattle", "Atlanta"}},
    {"United Kingdom",
     "UK",
     {"Limited", "Group"},
     {"Leeds", "Bristol", "Glasgow", "Cardiff", "Oxford", "Belfast"}},
    {"India",
     "IN",
     {"Private Limited", "Limited"},
     {"Kochi", "Pune", "Jaipur", "Chennai", "Mumbai", "Delhi"}},
    {"Australia",
     "AU",
     {"Proprietary Limited", "Group"},
     {"Perth", "Hobart", "Adelaide", "Brisbane", "Sydney"}},
    {"Canada",
     "CA",
     {"Incorporated", "Limited"},
     {"Calgary", "Halifax", "Ottawa", "Toronto", "Winnipeg"}}};

const WordList firstWords = splitAt(
    "Amber Apex Arctic Blue Bright Cedar Central Coastal Copper Crystal Eastern Emerald Golden "
    "Granite Green Iron Lunar Maple Northern Pacific Prime Rapid Red Royal Silver Solar Southern "
    "Summit United Urban Western White",
    ' ');
const WordList secondWords = splitAt(
    "Anchor Arrow Bay Beacon Bridge Canyon Compass Creek Eagle Falcon Field Forest Gate Harbor "
    "Horizon Lantern Leaf Meadow Oak Orchard Peak Pine Ridge River Rock Star Stone Tower Valley "
    "Wave",
    ' ');
const WordList trades = splitAt(
    "Bakery Brewing Construction Consulting Dental Electric Engineering Foods Furniture Insurance "
    "Laboratories Logistics Manufacturing Motors Pharmacy Plumbing Printing Services Technologies "
    "Textiles",
    ' ');
const WordList streets = splitAt("Bridge Castle Church College Garden High Hill Lake Main Market "
                                 "Mill Park Queen Spring Station Temple Union Water",
                                 ' ');
const WordList streetKinds = splitAt("Street Road Avenue Boulevard Lane Drive", ' ');

const std::map<std::string, std::string> abbreviations{
    {"Avenue", "Ave"},        {"Boulevard", "Blvd"},
    {"Company", "Co"},        {"Construction", "Constr"},
    {"Corporation", "Corp"},  {"Drive", "Dr"},
    {"Engineering", "Eng"},   {"Group", "Grp"},
    {"Incorporated", "Inc"},  {"Laboratories", "Labs"},
    {"Lane", "Ln"},           {"Limited", "Ltd"},
    {"Manufacturing", "Mfg"}, {"Private", "Pvt"},
    {"Proprietary", "Pty"},   {"Road", "Rd"},
    {"Services", "Svcs"},     {"Street", "St"},
    {"Technologies", "Tech"}};

struct Business {
    const Country* country = nullptr;
    std::string first, second, trade, legalForm, number, street, city;
};

class BusinessGenerator {
public:
    explicit BusinessGenerator(std::int64_t seed) : m_random{seed} {}

    std::string row()
    {
        const Business business = invent(pick(countries));
        const bool match = m_random.chance(0.4);
        const std::string left = written(business);
        return left + "," + written(match ? business : lookalike(business)) +
               (match ? ",1\n" : ",0\n");
    }

    BusinessTables tables(int businesses)
    {
        std::array<std::vector<std::pair<std::string, int>>, 2> sides; // rows, and their businesses
        for (int number = 0; number < businesses; ++number) {
            const Business business = invent(pick(countries));
            const double fate = m_random.uniform();
            if (fate < 0.75)
                sides[0].emplace_back(written(business), number);
            if (fate > 0.3)
                sides[1].emplace_back(written(business), number);
            if (m_random.chance(0.08))
                sides[1].emplace_back(written(lookalike(business)), -1);
        }
        BusinessTables made{"id,name,address,country\n", "id,company,location,country\n",
                            "customer_id,supplier_id\n"};
        std::map<int, std::string> customerOf;
        m_random.shuffle(sides[0]);
        m_random.shuffle(sides[1]);
        for (const auto& [cells, number] : sides[0]) {
            const std::string id = "C" + std::to_string(1001 + customerOf.size());
            made.customers.append(customerOf[number] = id).append(",").append(cells).append("\n");
        }
        for (std::size_t place = 0; place < sides[1].size(); ++place) {
            const auto& [cells, number] = sides[1][place];
            const std::string id = "S" + std::to_string(1001 + place);
            made.suppliers.append(id).append(",").append(cells).append("\n");
            if (customerOf.contains(number))
                made.truth.append(customerOf[number]).append(",").append(id).append("\n");
        }
        return made;
    }

private:
    template <typename Item>
    const Item& pick(const std::vector<Item>& items)
    {
        return items[m_random.below(items.size())];
    }

    Business invent(const Country& country)
    {
        Business business{
            &country,      pick(firstWords),         pick(secondWords),
            pick(trades),  pick(country.legalForms), std::to_string(1 + m_random.below(240)),
            pick(streets), pick(country.cities)};
        business.street += " " + pick(streetKinds);
        return business;
    }

    Business lookalike(const Business& business)
    {
        Business other = invent(*business.country);
        while (other.city == business.city || other.first == business.first ||
               other.second == business.second || other.trade == business.trade)
            other = invent(*business.country);
        Business twin = business;
        switch (m_random.below(6)) {
        case 0: // a branch in another city
            std::tie(twin.number, twin.street) = std::tie(other.number, other.street);
            [[fallthrough]];
        case 1: // the same street name, in another city
            twin.city = other.city;
            return twin;
        case 2: // a neighbour in the same building
            std::tie(twin.first, twin.second) = std::tie(other.first, other.second);
            return twin;
        case 3: // a sister firm
            twin.trade = other.trade;
            return twin;
        case 4: // a competitor with a similar name
            std::tie(twin.second, twin.number) = std::tie(other.second, other.number);
            return twin;
        default:
            return other;
        }
    }

    /// The text with random abbreviations and typos.
    std::string typed(const std::string& text)
    {
        WordList words = splitAt(text, ' ');
        for (std::string& word : words) {
            if (abbreviations.contains(word) && m_random.chance(0.5)) {
                word = abbreviations.at(word);
            } else if (word.size() > 4 && m_random.chance(0.06)) {
                const std::size_t at = 1 + m_random.below(word.size() - 2);
                if (m_random.chance(0.5))
                    std::swap(word[at], word[at + 1]);
                else
                    word.erase(at, 1);
            }
        }
        return joined(words, " ");
    }

    std::string written(const Business& business)
    {
        std::string name = business.first + " " + business.second + " " + business.trade;
        name = typed(m_random.chance(0.7) ? name + " " + business.legalForm : name);
        std::string address = typed(business.number + " " + business.street);
        address += ", " + typed(business.city);
        const std::string& country =
            m_random.chance(0.5) ? business.country->name : business.country->code;
        return name + "," + csvText(address) + "," + (m_random.chance(0.1) ? "" : country);
    }

    Random m_random;
};

} // namespace

std::string generateBusinessPairs(int rows, std::int64_t seed)
{
    BusinessGenerator generator(seed);
    std::string table = "name_a,address_a,country_a,name_b,address_b,country_b,label\n";
    for (int row = 0; row < rows; ++row)
        table += generator.row();
    return table;
}

BusinessTables generateBusinessTables(int businesses, std::int64_t seed)
{
    return BusinessGenerator(seed).tables(businesses);
}

} // namespace lathe
