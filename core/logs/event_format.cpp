#include "logs/event_format.h"

#include <algorithm>
#include <array>
#include <bit>

namespace lathe {

static_assert(std::endian::native == std::endian::little);

namespace {

#ifdef __x86_64__
__attribute__((target("sse4.2"))) std::uint32_t crcByInstruction(std::string_view bytes)
{
    std::uint64_t words = ~0U;
    for (; bytes.size() >= 8; bytes.remove_prefix(8))
        words = __builtin_ia32_crc32di(words, numberAt<std::uint64_t>(bytes));
    auto crc = static_cast<std::uint32_t>(words);
    for (const char byte : bytes)
        crc = __builtin_ia32_crc32qi(crc, static_cast<std::uint8_t>(byte));
    return crc;
}
#endif

std::uint32_t crc32cOf(std::string_view bytes)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("sse4.2"))
        return crcByInstruction(bytes);
#endif
    // Slicing-by-8: table k holds a byte's effect on the CRC when k more bytes follow it.
    static constexpr auto tables = [] {
        std::array<std::array<std::uint32_t, 256>, 8> all{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t crc = byte;
            for (auto& table : all) {
                for (int bit = 0; bit < 8; ++bit)
                    crc = (crc >> 1) ^ ((crc & 1) * 0x82F63B78);
                table[byte] = crc;
            }
        }
        return all;
    }();
    std::uint32_t crc = ~0U;
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        const std::uint64_t word = numberAt<std::uint64_t>(bytes) ^ std::exchange(crc, 0);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 8; ++i)
            crc ^= tables[7 - i][(word >> (8 * i)) & 0xFF];
    }
    for (const char byte : bytes)
        crc = tables[0][(crc ^ static_cast<std::uint8_t>(byte)) & 0xFF] ^ (crc >> 8);
    return crc;
}

} // namespace

std::uint32_t maskedCrc(std::string_view bytes)
{
    return std::rotr(~crc32cOf(bytes), 15) + 0xA282EAD8;
}

bool isEventFileName(std::string_view name)
{
    return !name.starts_with('.') && name.find("tfevents") != std::string_view::npos;
}

std::vector<Path> eventFiles(const Path& folder)
{
    std::vector<Path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (isEventFileName(entry.path().filename().native()) && entry.is_regular_file(missing))
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace lathe
