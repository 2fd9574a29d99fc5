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

TrainedInputs::TrainedInputs(std::vector<std::uint64_t> keys)
{
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    m_keys = std::make_shared<Keys>(std::move(keys));
}

bool TrainedInputs::contains(std::uint64_t key) const
{
    return std::ranges::binary_search(keys(), key);
}

void TrainedInputs::add(const TrainedInputs& others)
{
    if (others.empty())
        return;
    Keys all;
    all.reserve(keys().size() + others.keys().size());
    std::ranges::set_union(keys(), others.keys(), std::back_inserter(all));
    m_keys = std::make_shared<Keys>(std::move(all));
}

void TrainedInputs::shareIfEqual(const TrainedInputs& other)
{
    if (m_keys != other.m_keys && bytes() == other.bytes())
        m_keys = other.m_keys;
}

std::string_view TrainedInputs::bytes() const
{
    return {reinterpret_cast<const char*>(keys().data()), keys().size_bytes()};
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
    Keys stored(keys.size() / sizeof(std::uint64_t));
    std::copy_n(keys.data(), stored.size() * sizeof(std::uint64_t),
                reinterpret_cast<char*>(stored.data()));
    TrainedInputs inputs;
    inputs.m_keys = std::make_shared<Keys>(std::move(stored));
    return inputs;
}

void TrainedInputs::write(const Path& file) const
{
    PendingFile pending(file);
    pending.write(std::string(trainedInputsMagic) + hash());
    pending.write(bytes());
    pending.commit();
}

} // namespace lathe
