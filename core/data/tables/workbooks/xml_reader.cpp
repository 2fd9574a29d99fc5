#include "data/tables/workbooks/xml_reader.h"

#include "base/strings.h"
#include "data/tables/expansion_limit.h"
#include "data/tables/formats/record_reader.h"

#include <libxml/xmlreader.h>
#include <mutex>

namespace lathe {
namespace {

std::string_view xmlView(const xmlChar* text)
{
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

} // namespace

XmlReader::XmlReader(std::unique_ptr<ByteStream> bytes)
    : m_bytes(std::move(bytes)), m_reader(nullptr, xmlFreeTextReader)
{
    static std::once_flag once;
    std::call_once(once, xmlInitParser);
    const auto read = [](void* context, char* buffer, int size) {
        auto& self = *static_cast<XmlReader*>(context);
        try {
            if (self.m_at == self.m_block.size()) {
                self.m_block = self.m_bytes->read(1 << 16);
                self.m_at = 0;
            }
        } catch (...) {
            self.m_failure = std::current_exception();
            return 0;
        }
        const std::size_t count =
            self.m_block.copy(buffer, static_cast<std::size_t>(size), self.m_at);
        self.m_at += count;
        return static_cast<int>(count);
    };
    m_reader.reset(
        xmlReaderForIO(read, nullptr, this, nullptr, nullptr, XML_PARSE_NONET | XML_PARSE_COMPACT));
    if (!m_reader)
        throw std::bad_alloc();
    const auto keepCause = [](void* context, auto error) {
        if (error->message != nullptr)
            static_cast<XmlReader*>(context)->m_cause = trimmed(error->message);
    };
    xmlTextReaderSetStructuredErrorHandler(m_reader.get(), keepCause, this);
}

bool XmlReader::advance()
{
    const int status = xmlTextReaderRead(m_reader.get());
    if (m_failure)
        std::rethrow_exception(m_failure);
    if (status < 0)
        throw unreadable(m_bytes->path(), m_cause.substr(0, m_cause.find('\n')));
    if (status == 1 && xmlTextReaderNodeType(m_reader.get()) == XML_READER_TYPE_DOCUMENT_TYPE)
        throw unreadable(m_bytes->path(), msg("it declares a document type, as no workbook does"));
    return status == 1;
}

bool XmlReader::nextElement()
{
    while (advance()) {
        if (isElement())
            return true;
    }
    return false;
}

bool XmlReader::nextInside(int depth)
{
    if (this->depth() == depth && xmlTextReaderIsEmptyElement(m_reader.get()) == 1)
        return false;
    while (advance() && this->depth() > depth) {
        const int type = xmlTextReaderNodeType(m_reader.get());
        if (type != XML_READER_TYPE_END_ELEMENT && type != XML_READER_TYPE_COMMENT &&
            type != XML_READER_TYPE_PROCESSING_INSTRUCTION)
            return true;
    }
    return false;
}

bool XmlReader::nextChild(int depth)
{
    while (nextInside(depth)) {
        if (this->depth() == depth + 1 && isElement())
            return true;
    }
    return false;
}

int XmlReader::depth() const
{
    return xmlTextReaderDepth(m_reader.get());
}

bool XmlReader::isElement() const
{
    return xmlTextReaderNodeType(m_reader.get()) == XML_READER_TYPE_ELEMENT;
}

std::string_view XmlReader::name() const
{
    return xmlView(xmlTextReaderConstLocalName(m_reader.get()));
}

std::string_view XmlReader::attribute(std::string_view name) const
{
    for (const xmlAttr* each = xmlTextReaderCurrentNode(m_reader.get())->properties;
         each != nullptr; each = each->next) {
        if (xmlView(each->name) == name && each->children != nullptr)
            return xmlView(each->children->content);
    }
    return {};
}

std::string_view XmlReader::text() const
{
    return xmlView(xmlTextReaderConstValue(m_reader.get()));
}

std::string XmlReader::readText()
{
    std::string all;
    for (const int start = depth(); nextInside(start);) {
        if (!isElement())
            append(all, text());
    }
    return all;
}

void XmlReader::append(std::string& text, std::string_view more) const
{
    if (text.size() + more.size() > maxRecordBytes)
        throw InputError(
            msg("%1 has a cell of more than %2, which is the most that a row may have.",
                m_bytes->path(), formatBytes(maxRecordBytes)));
    text += more;
}

} // namespace lathe
