#include "data/tables/part_rows.h"

#include "base/strings.h"

#include <algorithm>
#include <map>
#include <set>

namespace lathe {
namespace {

class PartRows : public RowSource {
public:
    PartRows(const Path& container, std::vector<TablePart> parts, TableHints hints, PartOpener open)
        : m_parts(std::move(parts)), m_hints(std::move(hints)), m_open(std::move(open))
    {
        m_hints.isOnlyFile = m_hints.isOnlyFile && m_parts.size() == 1;
        m_hints.partOf = container;
        learnRepeatedHeader();
        while (m_part < m_parts.size() && !(m_rows = openUnlessEmpty(m_part, m_hints)))
            ++m_part;
        if (!m_rows)
            throw EmptyTable(msg("%1 is empty.", container));
        layout = m_rows->layout;
        layout.parts.clear();
        for (const TablePart& part : m_parts)
            layout.parts.push_back(container / Path(part.name).relative_path());
        m_firstPart = m_part;
        m_hints = hintsForLaterParts();
        for (std::size_t i = 0; i < layout.columns.size(); ++i)
            m_columns.emplace(layout.columns[i], i);
        if (layout.isJson())
            addKeysOfLaterParts();
        m_ownWidth = layout.columns.size();
        for (const auto& [name, value] : partitionOf(m_parts[m_part].name)) {
            if (m_columns.contains(name))
                continue;
            layout.columns.push_back(layout.header ? name : std::to_string(layout.columns.size()));
            m_partitionKeys.push_back(name);
        }
        align();
    }

    bool next(Record& row) override
    {
        for (;;) {
            const bool found = m_rows && m_rows->next(row);
            if (m_rows) {
                blankRows += std::exchange(m_rows->blankRows, 0);
                emptyRows += std::exchange(m_rows->emptyRows, 0);
            }
            if (found)
                break;
            m_rows.reset();
            if (m_part + 1 >= m_parts.size())
                return false;
            if ((m_rows = openUnlessEmpty(++m_part, m_hints)))
                align();
        }
        row.part = m_part;
        if (!m_places.empty() && row.fault.empty()) {
            std::vector<std::string> cells(m_ownWidth);
            for (std::size_t i = 0; i < m_places.size(); ++i)
                cells[m_places[i]] = std::move(row.cells[i]);
            row.cells = std::move(cells);
        }
        row.cells.insert(row.cells.end(), m_partition.begin(), m_partition.end());
        return true;
    }

private:
    std::unique_ptr<RowSource> openUnlessEmpty(std::size_t part, const TableHints& hints) const
    {
        try {
            return m_open(m_parts[part], hints);
        } catch (const EmptyTable&) {
            return nullptr;
        }
    }

    /// Takes a row that starts both of the first two parts as their header. One that starts only
    /// the first is left to the usual detection.
    void learnRepeatedHeader()
    {
        if (m_parts.size() < 2 || m_hints.header != "auto")
            return;
        TableHints headed = m_hints;
        headed.header = "yes";
        headed.isLaterPart = true;
        const auto first = openUnlessEmpty(0, headed);
        if (!first || first->layout.isJson() || first->layout.format == TableFormat::Parquet)
            return;
        const auto second = openUnlessEmpty(1, headed);
        const std::vector<std::string>& names = first->layout.columns;
        if (second &&
            std::set(names.begin(), names.end()) ==
                std::set(second->layout.columns.begin(), second->layout.columns.end()) &&
            std::ranges::none_of(names, isNumber))
            m_hints.knownColumns.insert(m_hints.knownColumns.end(), names.begin(), names.end());
    }

    TableHints hintsForLaterParts() const
    {
        TableHints hints = m_hints;
        hints.isLaterPart = true;
        hints.header = layout.header ? "auto" : "no";
        if (layout.header && !layout.isJson())
            hints.knownColumns = layout.columns;
        if (layout.format == TableFormat::Delimited && !hints.plainLines)
            hints.separator = layout.separatorName();
        return hints;
    }

    /// Adds the JSON keys that only later parts have: an object may omit a key that it has no value
    /// for, and so may a whole part.
    void addKeysOfLaterParts()
    {
        for (std::size_t i = m_part + 1; i < m_parts.size() && m_columns.size() <= maxColumns;
             ++i) {
            const auto rows = openUnlessEmpty(i, m_hints);
            for (std::size_t k = 0;
                 rows && rows->layout.isJson() && k < rows->layout.columns.size(); ++k) {
                if (m_columns.emplace(rows->layout.columns[k], layout.columns.size()).second)
                    layout.columns.push_back(rows->layout.columns[k]);
            }
        }
    }

    /// Maps the open part's columns to the table's. Throws InputError if they do not match.
    void align()
    {
        const TableLayout& own = m_rows->layout;
        m_partition.clear();
        for (const auto& [name, value] : partitionOf(m_parts[m_part].name)) {
            if (m_partition.size() < m_partitionKeys.size() &&
                m_partitionKeys[m_partition.size()] == name)
                m_partition.push_back(value);
        }
        const bool alike = own.format == layout.format || (own.isJson() && layout.isJson());
        const bool sameWidth = own.columns.size() == m_ownWidth;
        if (!alike || m_partition.size() != m_partitionKeys.size() ||
            (!sameWidth && !layout.isJson()))
            throw mismatch();
        m_places.clear();
        // The Unix split command leaves a header only in the first part.
        if (sameWidth &&
            ((!own.header && !own.headerIsGuess) ||
             std::equal(own.columns.begin(), own.columns.end(), layout.columns.begin())))
            return;
        for (const std::string& name : own.columns) {
            const auto found = m_columns.find(name);
            if (found == m_columns.end())
                throw mismatch();
            m_places.push_back(found->second);
        }
        if (std::set(m_places.begin(), m_places.end()).size() < m_places.size())
            throw mismatch();
    }

    InputError mismatch() const
    {
        return InputError(msg("%1 has the columns %2 (read as %3), but %4 has %5, so they are not "
                              "parts of one table. Name one file instead.",
                              layout.parts[m_part], quotedList(m_rows->layout.columns),
                              m_rows->layout.describe(), layout.parts[m_firstPart],
                              quotedList(layout.columns)));
    }

    std::vector<TablePart> m_parts;
    TableHints m_hints;
    PartOpener m_open;
    std::size_t m_firstPart = 0;
    std::size_t m_part = 0;
    std::unique_ptr<RowSource> m_rows;
    std::map<std::string, std::size_t> m_columns;
    std::size_t m_ownWidth = 0; ///< the number of columns, without partition columns
    std::vector<std::string> m_partitionKeys;
    std::vector<std::string> m_partition; ///< the open part's values for m_partitionKeys
    /// The table's column for each column of the open part; empty if the order is the same.
    std::vector<std::size_t> m_places;
};

} // namespace

std::unique_ptr<RowSource> openPartRows(const Path& container, std::vector<TablePart> parts,
                                        const TableHints& hints, PartOpener open)
{
    return std::make_unique<PartRows>(container, std::move(parts), hints, std::move(open));
}

} // namespace lathe
