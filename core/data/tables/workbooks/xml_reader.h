#pragma once

#include "base/byte_stream.h"

#include <exception>
#include <memory>

struct _xmlTextReader; // NOLINT(bugprone-reserved-identifier): libxml2's name

namespace lathe {

/// Streams an XML document with libxml2, in bounded memory. Names come without namespace prefixes.
/// A DOCTYPE is refused, which rules out entity expansion attacks.
class XmlReader {
public:
    explicit XmlReader(std::unique_ptr<ByteStream> bytes);
    XmlReader(const XmlReader&) = delete;
    XmlReader& operator=(const XmlReader&) = delete;

    /// Moves to the start of the next element, at any depth. False at the end of the document.
    bool nextElement();
    /// Moves to the next element or text inside the element that started at `depth`; false at its
    /// end. The first call must be made at that start.
    bool nextInside(int depth);
    /// Like nextInside(), but stops only at direct child elements.
    bool nextChild(int depth);

    int depth() const;
    bool isElement() const;
    std::string_view name() const;
    /// An attribute of the element that has just started, or "" if it is absent.
    std::string_view attribute(std::string_view name) const;
    /// The content of the current text node.
    std::string_view text() const;
    /// Moves to the element's end, and gives all text in it.
    std::string readText();
    /// Appends to a cell's text. Throws InputError if that would exceed maxRecordBytes.
    void append(std::string& text, std::string_view more) const;

private:
    bool advance();

    std::unique_ptr<ByteStream> m_bytes;
    std::string m_block;
    std::size_t m_at = 0;
    std::exception_ptr m_failure; ///< from m_bytes, held so as not to unwind through libxml2
    std::string m_cause;
    std::unique_ptr<_xmlTextReader, void (*)(_xmlTextReader*)> m_reader;
};

} // namespace lathe
