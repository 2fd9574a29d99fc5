#include "data/tables/row_source.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <set>
#include <sstream>

namespace lathe {
namespace {

/// The .ts files of the UCR and UEA archives: lines of "@key value", then one series on each
/// line, with a colon behind each channel and the class at the end.
class TimeSeriesRows : public RowSource {
public:
    explicit TimeSeriesRows(RecordReader reader) : m_reader(std::move(reader))
    {
        m_reader.restart({});
        readHeader();
        const std::int64_t headerLines = m_line.line;
        if (m_channels == 0 && nextContent())
            m_channels = std::ranges::count(m_line.cells[0], ':') + (m_labelled ? 0 : 1);
        layout = {.format = TableFormat::TimeSeries,
                  .encoding = m_reader.encoding(),
                  .lineEnds = m_reader.lineEnds(),
                  .header = true,
                  .columns = channelNames(std::clamp<std::int64_t>(m_channels, 1, maxColumns + 1))};
        if (m_labelled)
            layout.columns.emplace_back("label");
        m_reader.restart({.skippedLines = headerLines});
    }

    bool next(Record& row) override
    {
        if (!nextContent())
            return false;
        row = {.line = m_line.line, .fault = m_line.fault};
        const std::int64_t parts = std::ranges::count(m_line.cells[0], ':') + 1;
        if (parts == std::ssize(layout.columns))
            row.cells = splitAt(m_line.cells[0], ':');
        else if (row.fault.empty())
            row.fault = wrongPartCount(parts);
        for (std::size_t i = 0; row.fault.empty() && i < row.cells.size(); ++i) {
            const std::string text(trimmed(row.cells[i]));
            const bool isLabel = m_labelled && i + 1 == row.cells.size();
            row.fault = isLabel ? faultInLabel(text) : faultInChannel(text);
            row.cells[i] = isLabel ? text : "[" + text + "]";
        }
        return true;
    }

private:
    bool nextContent()
    {
        while (m_reader.nextLine(m_line)) {
            const std::string_view text = trimmed(m_line.cells[0]);
            if (!text.empty() && !text.starts_with('#') && !text.starts_with('%'))
                return true;
        }
        return false;
    }

    InputError refusal(const Message& cause) const
    {
        return InputError(msg("%1, line %2: %3.", m_reader.path(), m_line.line, cause));
    }

    void readHeader()
    {
        while (nextContent()) {
            std::istringstream words(m_line.cells[0]);
            std::string key;
            std::string value;
            words >> key >> value;
            key = lowered(key);
            const bool yes = lowered(value) == "true";
            if (key == "@data")
                return;
            if (!key.starts_with('@'))
                throw refusal(msg("the series start without a @data line above them"));
            if (key == "@timestamps" && yes)
                throw refusal(msg("series with time stamps are not read. Save them as a table with "
                                  "a time column"));
            if (key == "@dimensions" || key == "@dimension")
                m_channels = parseInteger(value).value_or(0);
            else if (key == "@serieslength")
                m_length = parseInteger(value).value_or(0);
            else if (key == "@equallength")
                m_equalLength = yes;
            else if ((key == "@classlabel" || key == "@targetlabel") && yes)
                m_labelled = true;
            for (std::string name; key == "@classlabel" && words >> name;)
                m_classes.insert(lowered(name));
        }
        throw InputError(msg("%1 has no @data line.", m_reader.path()));
    }

    Message wrongPartCount(std::int64_t parts) const
    {
        const Message found = countOf(parts, "part");
        const Message channels = countOf(m_channels, "channel");
        return m_labelled
                   ? msg("%1 between colons, where there should be %2 and a class", found, channels)
                   : msg("%1 between colons, where there should be %2", found, channels);
    }

    Message faultInLabel(const std::string& label) const
    {
        if (m_classes.empty() || m_classes.contains(lowered(label)))
            return {};
        return msg("the class %1 is not on the @classLabel line", inQuotes(label));
    }

    Message faultInChannel(const std::string& values) const
    {
        const std::int64_t length = std::ranges::count(values, ',') + 1;
        if (!m_equalLength || m_length == 0 || length == m_length)
            return {};
        return msg("a channel has %1, but @seriesLength is %2", countOf(length, "value"), m_length);
    }

    RecordReader m_reader;
    Record m_line;
    std::int64_t m_channels = 0; ///< 0 when the header does not say
    std::int64_t m_length = 0;   ///< @seriesLength, or 0
    bool m_equalLength = false;
    bool m_labelled = false;
    std::set<std::string> m_classes;
};

} // namespace

std::unique_ptr<RowSource> openTimeSeriesRows(RecordReader reader)
{
    return std::make_unique<TimeSeriesRows>(std::move(reader));
}

} // namespace lathe
