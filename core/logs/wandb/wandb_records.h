#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace lathe {

/// Splits a .wandb file into its records. The file is a LevelDB log behind a header of seven bytes:
/// blocks of 32 KiB, with fragments that each have a CRC-32, a length and a type.
class WandbRecords {
public:
    /// A longer record counts as damage.
    static constexpr std::size_t longestRecord = 128'000'000;

    std::function<void(std::string_view record, std::uint64_t offset)> onRecord;
    /// Called once for each stretch of bytes that are no record.
    std::function<void(std::uint64_t offset)> onDamage;

    /// Reads `bytes`, which are at `offset` in the file, and returns how many it has consumed. An
    /// incomplete last fragment is left for the next call.
    std::size_t parse(std::string_view bytes, std::uint64_t offset);

private:
    void takeFragment(std::string_view fragment, std::uint64_t offset);
    void loseTrack(std::uint64_t offset);

    std::string m_pending;                      ///< the first fragments of a record
    std::optional<std::uint64_t> m_pendingFrom; ///< where that record starts
    bool m_isLost = false;
};

} // namespace lathe
