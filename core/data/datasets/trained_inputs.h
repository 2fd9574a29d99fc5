#pragma once

#include "base/files.h"

#include <memory>
#include <span>
#include <vector>

namespace lathe {

/// A 64-bit hash of a row's input. Runs store these keys, so it is the same in every build.
std::uint64_t inputKey(std::string_view bytes);

/// The set of inputs that a model was trained on, each as its inputKey().
class TrainedInputs {
public:
    TrainedInputs() = default;
    /// `keys` may be in any order, and may repeat.
    explicit TrainedInputs(std::vector<std::uint64_t> keys);

    bool empty() const { return keys().empty(); }
    bool contains(std::uint64_t key) const;
    void add(const TrainedInputs& others);
    /// Gives up this set's memory for that of `other`, if the two are equal.
    void shareIfEqual(const TrainedInputs& other);
    /// The SHA-256 of the set.
    std::string hash() const;

    /// Throws InputError for a file that is damaged.
    static TrainedInputs read(const Path& file);
    void write(const Path& file) const;

private:
    using Keys = std::vector<std::uint64_t>;

    std::span<const std::uint64_t> keys() const
    {
        return m_keys ? std::span(*m_keys) : std::span<const std::uint64_t>();
    }
    std::string_view bytes() const;

    std::shared_ptr<const Keys> m_keys; ///< sorted and distinct; may be null
};

} // namespace lathe
