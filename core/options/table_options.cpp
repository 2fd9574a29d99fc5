#include "options/job.h"
#include "options/shared_options.h"

namespace lathe {

void describeTableHints(OptionSet& set, TableHints& hints)
{
    set.addRules(&hints.rules);
    std::vector<std::string> separators{"auto"};
    for (const auto& [name, separator] : separatorNames())
        separators.push_back(name);
    for (OptionInfo* option :
         {&set.add("data.header", &hints.header, msg("Header"),
                   msg("Whether delimited text has a header row."))
               .oneOf({"auto", "yes", "no"}),
          &set.add("data.separator", &hints.separator, msg("Separator"),
                   msg("The delimiter between cells. space is any run of spaces and tabs; none "
                       "takes each line whole."))
               .oneOf(separators),
          &set.add("data.quotes", &hints.quotes, msg("Quotes"),
                   msg("Whether double quotes may wrap a cell of delimited text. If not, they are "
                       "text.")),
          &set.add("data.row_names", &hints.rowNames, msg("Row names"),
                   msg("Where the header is one name short: whether the first column holds row "
                       "names."))
               .oneOf({"auto", "yes", "no"}),
          &set.add("data.skip_lines", &hints.skipLines, msg("Lines to skip"),
                   msg("Titles and notes above the table. By default they are detected.")),
          &set.add("data.decimal", &hints.decimal, msg("Decimal mark"),
                   msg("point reads 1,234.5 and comma reads 1.234,5."))
               .oneOf({"auto", "point", "comma"}),
          &set.add("data.date_order", &hints.dateOrder, msg("Date order"),
                   msg("How to read dates with the year last: dmy reads 01/02/2031 as 1 February."))
               .oneOf({"auto", "dmy", "mdy"}),
          &set.add("data.sheet", &hints.sheet, msg("Sheet"),
                   msg("The workbook's sheet to read, by name or by position from 0."))
               .optional(),
          &set.add("data.member", &hints.member, msg("File inside"),
                   msg("The file to read in a zip or a folder. A star stands for any text."))
               .optional(),
          &set.add("data.encoding", &hints.encoding, msg("Encoding"),
                   msg("The encoding of text files that are not UTF-8: any name that iconv knows, "
                       "such as windows-1251. FILE:NAME applies to one file."))})
        option->changeable().advanced();
}

TableHints tableHintsFrom(const std::vector<std::string>& settings)
{
    TableHints hints;
    OptionSet set;
    describeTableHints(set, hints);
    const JobType reading{.name = "table", .options = set.infos()};
    Job job(reading);
    for (const std::string& setting : settings)
        job.apply(setting, ".");
    set.assign(job.givenValues());
    return hints;
}

} // namespace lathe
