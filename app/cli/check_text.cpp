#include "check_text.h"

#include "terminal.h"

namespace lathe::cli {

void printChecks(const Checks& checks)
{
    Rows rows;
    for (const Check& check : checks.all())
        rows.push_back({outcomeName(check.outcome), check.name,
                        check.message.empty() && check.live.is_primitive() && !check.live.is_null()
                            ? briefValue(check.live)
                            : check.message.english()});
    printTable(rows);
}

} // namespace lathe::cli
