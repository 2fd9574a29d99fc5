#include "data/datasets/trained_inputs.h"

#include "base/error.h"
#include "base/hash.h"

#include <algorithm>
#include <cstring>

namespace lathe {
namespace {

constexpr std::string_view trainedInputsMagic = "lathe_trained_inputs_v1\n";
constexpr std::size_t trainedInputsHeadBytes = trainedInputsMagic.size() + 64;

std::uint64_t mixBits(std::uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

} // namespace

std::uint64_t inputKey(std::string_view bytes)
{
    std::uint64_t key = mixBits(bytes.size() + 0x9E3779B97F4A7C15);
    for (std::size_t at = 0; at < bytes.size(); at += sizeof key) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + at, std::min(sizeof word, bytes.size() - at));
        key = mixBits(key ^ word);
    }
    return key;
}

TrainedInputs::TrainedInputs(std::vector<std::uint64_t> keys) : m_keys(std::move(keys))
{
    std::ranges::sort(m_keys);
    m_keys.erase(std::unique(m_keys.begin(), m_keys.end()), m_keys.end());
}

bool TrainedInputs::contains(std::uint64_t key) const
{
    return std::ranges::binary_search(m_keys, key);
}

void TrainedInputs::add(const TrainedInputs& others)
{
    std::vector<std::uint64_t> all;
    std::ranges::set_union(m_keys, others.m_keys, std::back_inserter(all));
    m_keys = std::move(all);
}

std::string_view TrainedInputs::bytes() const
{
    return {reinterpret_cast<const char*>(m_keys.data()), m_keys.size() * sizeof(std::uint64_t)};
}

std::string TrainedInputs::hash() const
{
    return hashOf(bytes());
}

TrainedInputs TrainedInputs::read(const Path& file)
{
    const std::string content = readFile(file);
    const std::string_view keys =
        std::string_view(content).substr(std::min(trainedInputsHeadBytes, content.size()));
    if (!content.starts_with(std::string(trainedInputsMagic) + hashOf(keys)))
        throw InputError(msg("%1 is damaged: it does not match its hash.", file));
    TrainedInputs inputs;
    inputs.m_keys.resize(keys.size() / sizeof(std::uint64_t));
    std::copy_n(keys.data(), inputs.bytes().size(), reinterpret_cast<char*>(inputs.m_keys.data()));
    return inputs;
}

void TrainedInputs::write(const Path& file) const
{
    replaceFile(file, std::string(trainedInputsMagic).append(hash()).append(bytes()));
}

} // namespace lathe
