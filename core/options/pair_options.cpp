#include "options/shared_options.h"

namespace lathe {

void describePairColumns(OptionSet& set, PairColumns& columns)
{
    set.add("data.left", &columns.left, msg("Left columns"),
            msg("The columns of the first record. Names such as name_a and name_b are detected."));
    set.add("data.right", &columns.right, msg("Right columns"),
            msg("The columns of the second record, in the same order."));
    set.add("data.label", &columns.label, msg("Label column"),
            msg("1 for a match and 0 otherwise. By default the column called label, else the only "
                "one that holds such values."));
    set.add(
           "data.fields", &columns.fields, msg("Field names"),
           msg("What the record text calls the columns. By default their names, without the side."))
        .advanced();
    set.add("data.left_table", &columns.leftTable, msg("Left table"),
            msg("A table of first records, for pair files that hold ids."));
    set.add("data.right_table", &columns.rightTable, msg("Right table"),
            msg("A table of second records, for pair files that hold ids."));
    set.add("data.left_id", &columns.leftId, msg("Left id column"),
            msg("The pair file's column of ids into the left table."))
        .advanced();
    set.add("data.right_id", &columns.rightId, msg("Right id column"),
            msg("The pair file's column of ids into the right table."))
        .advanced();
    set.add("data.table_id", &columns.tableId, msg("Table id column"),
            msg("The tables' own id column. By default the one called id, else the one that has "
                "the pairs' ids."))
        .advanced();
    describeIdsOfEachTable(set, columns);
    describeTableHints(set, columns.table);
}

void describeIdsOfEachTable(OptionSet& set, PairColumns& columns)
{
    set.add("data.left_table_id", &columns.leftTableId, msg("Left table's id column"),
            msg("In place of data.table_id, when the two tables differ."))
        .optional()
        .advanced();
    set.add("data.right_table_id", &columns.rightTableId, msg("Right table's id column"),
            msg("In place of data.table_id, when the two tables differ."))
        .optional()
        .advanced();
}

} // namespace lathe
