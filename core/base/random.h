#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace lathe {

/// SplitMix64, keyed by a list such as {seed, purpose, step}. Unlike the standard distributions
/// it gives the same numbers with every standard library.
class Random {
public:
    Random(std::initializer_list<std::int64_t> key)
    {
        for (const std::int64_t part : key)
            m_state = next() ^ static_cast<std::uint64_t>(part);
    }

    std::uint64_t next()
    {
        std::uint64_t value = m_state += 0x9E3779B97F4A7C15;
        value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
        value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
        return value ^ (value >> 31);
    }

    /// An integer in [0, bound). The modulo bias is below 2^-32 for any realistic container size.
    std::size_t below(std::size_t bound) { return next() % bound; }
    /// A uniform sample from [0, 1).
    double uniform() { return static_cast<double>(next() >> 11) * 0x1.0p-53; }
    bool chance(double probability) { return uniform() < probability; }

    template <typename Item>
    void shuffle(std::vector<Item>& items)
    {
        for (std::size_t count = items.size(); count > 1; --count)
            std::swap(items[count - 1], items[below(count)]);
    }

private:
    std::uint64_t m_state = 0;
};

} // namespace lathe
