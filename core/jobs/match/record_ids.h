#pragma once

#include "jobs/match/saved_table.h"

namespace lathe {

/// The ids of the records of one table or two.
class RecordIds {
public:
    /// What a table is called.
    struct Names {
        Message title;    ///< in messages
        std::string file; ///< without its suffix
        std::string idColumn;
    };

    /// Adds a table whose ids, numbered by row, are `ids`.
    void addTable(TextPool ids, Names names);
    const Names& namesOf(std::size_t side) const
    {
        return side == 0 ? m_names.front() : m_names.back();
    }

    bool isOneTable() const { return m_ids.size() == 1; }
    std::size_t leftCount() const { return m_ids.front().size(); }
    std::size_t size() const { return leftCount() + (isOneTable() ? 0 : m_ids.back().size()); }
    std::string_view operator[](RecordIndex record) const;

    /// The record with that id. `side` is 0 for the left table and 1 for the right, if there is
    /// one.
    std::optional<RecordIndex> find(std::size_t side, std::string_view cell) const;
    /// Such as "the id '7' is not in a.csv".
    Message unknown(std::size_t side, std::string_view cell) const;

private:
    std::vector<TextPool> m_ids;
    std::vector<Names> m_names;
};

/// The column called id, else another key or an index whose cells are unique, if there is one.
std::optional<std::size_t> detectIdColumn(const SavedTable& table);

/// The table's ids, which are its rows' numbers without a `column`. Throws InputError, with the
/// row, for an id that is empty or repeated.
TextPool idsOf(const SavedTable& table, std::optional<std::size_t> column);

} // namespace lathe
