// What libFuzzer calls. Usage: fuzzer --target=NAME [FLAG...] CORPUS-FOLDER-or-FILE
// With no arguments it lists the targets.
#include "base/random.h"
#include "fuzz/targets.h"

#include <algorithm>
#include <array>
#include <iostream>

namespace {

lathe::fuzz::Target chosen;

/// Replaces a whole value with an awkward one: changing single bytes mostly just breaks the syntax.
std::string withAwkwardValue(std::string text, lathe::Random& random)
{
    constexpr std::array values{"0",
                                "-1",
                                "1",
                                "3",
                                "255",
                                "65536",
                                "2147483646",
                                "2147483648",
                                "4294967296",
                                "9223372036854775807",
                                "-9223372036854775808",
                                "18446744073709551615",
                                "1e308",
                                "-1e308",
                                "1e-320",
                                "0.5",
                                ".nan",
                                ".inf",
                                "NaN",
                                "null",
                                "true",
                                "false",
                                "",
                                "\"\"",
                                "[]",
                                "{}",
                                "[[]]",
                                "[null]",
                                "{\"a\": 1}",
                                "é",
                                "▁",
                                "\\u0000",
                                "\xFF"};
    constexpr std::string_view borders = " \t\r\n,:;\"'[]{}()";
    const std::size_t at = random.below(text.size() + 1);
    std::size_t start = at == 0 ? 0 : text.find_last_of(borders, at - 1) + 1;
    std::size_t end = std::min(text.find_first_of(borders, at), text.size());
    if (start > 0 && text[start - 1] == '"' && text[end] == '"' && random.below(2) == 0) {
        --start;
        ++end;
    }
    return text.replace(start, end - start, values[random.below(values.size())]);
}

} // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(const int* count, char*** words)
{
    const std::string flag = *count > 1 ? (*words)[1] : "";
    for (const lathe::fuzz::Target& target : lathe::fuzz::allTargets()) {
        if (flag == "--target=" + target.name)
            chosen = target;
        if (flag.empty())
            std::cout << target.name << '\n';
    }
    if (chosen.name.empty())
        std::exit(flag.empty() ? 0 : 2);
    const lathe::Path corpus = (*words)[*count - 1];
    for (std::size_t i = 0; i < chosen.seeds.size() && is_directory(corpus); ++i)
        lathe::replaceFile(corpus / ("seed-" + std::to_string(i)), chosen.seeds[i]);
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const lathe::test::Scratch scratch;
    accepts(chosen, {reinterpret_cast<const char*>(data), size}, scratch);
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed)
{
    lathe::Random random{seed};
    if (random.below(3) != 0)
        return LLVMFuzzerMutate(data, size, room);
    return withAwkwardValue({data, data + size}, random).copy(reinterpret_cast<char*>(data), room);
}
}
