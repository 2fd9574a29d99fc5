#include "logs/wandb/wandb_records.h"

#include "logs/event_format.h"

#include <zlib.h>

namespace lathe {
namespace {

constexpr std::size_t wandbBlockBytes = 32'768;
constexpr std::size_t fragmentHeadBytes = 7;
constexpr std::size_t fragmentTypeAt = 6;
/// Bounds the time that one block of crafted bytes can take.
constexpr int mostChecksumsInASearch = 256;
enum FragmentType { WholeRecord = 1, FirstFragment, MiddleFragment, LastFragment };

/// The size, with its head, of what may be a fragment at the start of `bytes`; else 0.
std::size_t plausibleFragmentBytes(std::string_view bytes)
{
    if (bytes.size() < fragmentHeadBytes || bytes[fragmentTypeAt] < WholeRecord ||
        bytes[fragmentTypeAt] > LastFragment)
        return 0;
    const std::size_t size = fragmentHeadBytes + numberAt<std::uint16_t>(bytes, 4);
    return size <= bytes.size() ? size : 0;
}

bool hasRightChecksum(std::string_view fragment)
{
    const std::string_view covered = fragment.substr(fragmentTypeAt);
    return crc32_z(0, reinterpret_cast<const Bytef*>(covered.data()), covered.size()) ==
           numberAt<std::uint32_t>(fragment);
}

/// The first intact fragment in the rest of a block, or an empty view.
std::string_view firstFragmentIn(std::string_view block)
{
    for (int tries = 0; !block.empty() && tries < mostChecksumsInASearch; block.remove_prefix(1)) {
        const std::string_view fragment = block.substr(0, plausibleFragmentBytes(block));
        if (!fragment.empty() && hasRightChecksum(fragment))
            return fragment;
        tries += fragment.empty() ? 0 : 1;
    }
    return {};
}

} // namespace

std::size_t WandbRecords::parse(std::string_view bytes, std::uint64_t offset)
{
    if (offset == 0 && bytes.size() < fragmentHeadBytes)
        return 0;
    std::size_t used = offset == 0 ? fragmentHeadBytes : 0; // the file's header is as long
    while (used < bytes.size()) {
        const std::uint64_t at = offset + used;
        const std::size_t room = wandbBlockBytes - at % wandbBlockBytes;
        const std::string_view block = bytes.substr(used, room);
        const std::string_view fragment = firstFragmentIn(block);
        if (fragment.empty()) {
            const bool isWholeBlock = block.size() == room;
            // Less room than a head needs is padding.
            if (isWholeBlock ? room >= fragmentHeadBytes : plausibleFragmentBytes(block) > 0)
                loseTrack(at);
            if (!isWholeBlock)
                break;
            used += room;
            continue;
        }
        const auto skipped = static_cast<std::size_t>(fragment.data() - block.data());
        if (skipped > 0)
            loseTrack(at);
        takeFragment(fragment, at + skipped);
        used += skipped + fragment.size();
    }
    return used;
}

void WandbRecords::takeFragment(std::string_view fragment, std::uint64_t offset)
{
    const char type = fragment[fragmentTypeAt];
    fragment.remove_prefix(fragmentHeadBytes);
    const bool starts = type == WholeRecord || type == FirstFragment;
    if (starts == m_pendingFrom.has_value() || m_pending.size() > longestRecord)
        loseTrack(m_pendingFrom.value_or(offset));
    m_isLost = m_isLost && !starts;
    if (type == WholeRecord)
        return onRecord(fragment, offset);
    if (starts)
        m_pendingFrom = offset;
    if (!m_pendingFrom)
        return;
    m_pending += fragment;
    if (const std::uint64_t start = *m_pendingFrom; type == LastFragment) {
        m_pendingFrom.reset();
        onRecord(std::exchange(m_pending, {}), start);
    }
}

void WandbRecords::loseTrack(std::uint64_t offset)
{
    m_pending.clear();
    m_pendingFrom.reset();
    if (!std::exchange(m_isLost, true))
        onDamage(offset);
}

} // namespace lathe
