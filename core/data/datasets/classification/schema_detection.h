#pragma once

#include "base/progress.h"
#include "data/datasets/classification/example_schema.h"
#include "data/datasets/classification/label_reader.h"

namespace lathe {

/// A classifier job's column options. Whatever is left empty is detected.
struct ExampleColumns {
    std::optional<ColumnRef> label;
    std::vector<ColumnRef> select;
    std::vector<ColumnRef> categorical; ///< these are selected too
    std::vector<ColumnRef> ignore;
    std::optional<ColumnRef> group;
    std::optional<ColumnRef> time;
    std::int64_t window = 0; ///< rows; 0 is off
    std::int64_t stride = 0; ///< rows; 0 means the window's length
    std::optional<double> maxGap;
    TableHints table;

    TableHints hints() const;
    /// A value for data.ignore, as one of InputError::choices(), that adds `more` to `ignore`.
    std::string ignoring(const std::vector<ColumnRef>& more) const;
};

/// Reads the whole training file to detect each column's role and type, and writes the result back
/// into `columns`. Throws an InputError with choices where that is ambiguous. A name in
/// `columns.ignore` that the file lacks is allowed, since another split may have it.
ExampleSchema detectSchema(TableReader& table, ExampleColumns& columns, const LabelSource& labels,
                           std::vector<Message>& warnings, const Progress& progress);

} // namespace lathe
