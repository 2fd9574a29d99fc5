#include "data/tables/table_decoding.h"

#include "base/strings.h"
#include "data/tables/file_setting.h"

namespace lathe {
namespace {

std::vector<std::string> usualEncodings()
{
    return {"windows-1252", "windows-1250", "windows-1251", "shift_jis", "cp932",   "gb18030",
            "big5",         "euc-kr",       "iso-8859-1",   "utf-16le",  "utf-16be"};
}

/// The error that offers choices for data.encoding. In a job each choice names the file, or the
/// folder or zip that holds it, so that the answer does not garble the job's other files.
InputError encodingQuestion(const Message& fault, const FileSetting& setting,
                            const TableHints& hints)
{
    const bool isFirstOfParts = !hints.partOf.empty() && !setting.isOwn();
    std::vector<std::string> choices = usualEncodings();
    if (!hints.isOnlyFile) {
        for (std::string& choice : choices)
            choice = setting.withEntry(isFirstOfParts ? hints.partOf.filename() : Path(), choice);
    }
    return InputError(
        msg("%1. Set data.encoding to the encoding that the file was saved in.", fault),
        "data.encoding", choices);
}

/// The encoding in which a run stored under DataRules::Version1 read a file without a byte order
/// mark. Such runs did not record it, and must resume on the same text.
std::string version1Encoding(ByteStream& bytes, std::string_view head)
{
    if (const std::size_t zero = head.find('\0'); zero != head.npos)
        return zero % 2 == 1 ? "utf-16le" : "utf-16be";
    bytes.rewind();
    std::string unread;
    for (std::string block; unread.size() < 4 && !(block = bytes.read(1U << 16U)).empty();) {
        unread += block;
        unread.erase(0, validUtf8Length(unread));
    }
    return unread.empty() ? "" : "windows-1252";
}

/// An encoding's name in the spelling that `lathe inspect` reports.
std::string spelledEncoding(const std::string& given)
{
    const std::string name = lowered(given);
    if (name.starts_with("windows-"))
        return "W" + name.substr(1);
    return name == "utf-16le" ? "UTF-16LE" : name == "utf-16be" ? "UTF-16BE" : given;
}

} // namespace

TextFile decodedText(std::unique_ptr<ByteStream> bytes, const TableHints& hints)
{
    const FileSetting setting(lowered(hints.encoding) == "auto" ? "" : hints.encoding,
                              bytes->path());
    std::string name = lowered(setting.value()) == "auto" ? "" : setting.value();
    if (!name.empty() && !isEncoding(name))
        throw InputError(msg("data.encoding is %1, which iconv does not know. The command iconv "
                             "--list names all that it does.",
                             inQuotes(name)),
                         "data.encoding", usualEncodings());
    const bool allowsZeros = lowered(name) == "utf-8" && !hints.isCurrent();
    const std::string head = bytes->read(1024);
    const bool hasMark = !markedEncoding(head).empty();
    if (hints.isCurrent() && hasMark)
        name.clear();
    else if (!hints.isCurrent() && !hasMark && name.empty())
        name = version1Encoding(*bytes, head);
    bytes->rewind();
    Decoding decoding{spelledEncoding(name), allowsZeros};
    if (hints.asks && !hasMark)
        decoding.refusal = [setting, hints](const Message& fault) {
            return encodingQuestion(fault, setting, hints);
        };
    return TextFile(std::move(bytes), std::move(decoding));
}

} // namespace lathe
