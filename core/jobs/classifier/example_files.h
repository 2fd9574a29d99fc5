#pragma once

#include "data/datasets/classification/example_reader.h"
#include "options/job.h"

namespace lathe {

/// Adds how the file was read to `report`. Throws InputError if it had no rows.
void noteReading(const ExampleReader& reader, const Path& file, std::size_t rows,
                 CheckReport& report);

/// Cuts rows into windows with cutWindows(), and reports how many rows are in no window. Throws
/// InputError if most rows are in none.
ExampleSet windowsOf(const ExampleSet& rows, const ExampleSchema& schema, const Path& file,
                     DataRules rules, CheckReport& report);

/// Passes the examples of an unlabelled file to `visit` in parts, each with its hash, and returns
/// the hash of all parts. The file is streamed, unless it is cut into windows.
std::string forEachPart(const ExampleFile& file, const ExampleSchema& schema, std::size_t partRows,
                        CheckReport& report, const Progress& progress,
                        const std::function<void(const ExampleSet&, const std::string&)>& visit);

} // namespace lathe
