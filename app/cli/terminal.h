#pragma once

#include "base/clock.h"
#include "base/json.h"
#include "base/progress.h"
#include "runs/run_folder.h"

namespace lathe::cli {

using Rows = std::vector<std::vector<std::string>>;

void printJson(const Json& value);
/// Prints the value with `json`, else the sentence.
void printAnswer(bool json, const Json& value, const std::string& sentence);

/// Prints aligned columns on standard output. Cells are made printable.
void printTable(const Rows& rows);

/// printable(), but line breaks stay.
std::string printableLines(std::string_view text);

/// Progress on standard error: a bar on a terminal, otherwise a plain line now and then.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine() { clear(); }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    void show(const RunProgress& progress);
    void show(const ProgressUpdate& update);
    /// Prints whole lines above the bar.
    void print(const std::string& lines);
    /// A Progress that draws on this line, and cancels on SIGINT or SIGTERM.
    Progress asProgress();

private:
    void draw(const std::string& stage, std::int64_t done, std::int64_t total,
              const std::string& details);
    void clear();

    bool m_onTerminal;
    bool m_drawn = false;
    Stopwatch m_sinceDraw;
    Message m_stage; ///< of the last ProgressUpdate
    std::int64_t m_doneAtStage = 0;
    Stopwatch m_sinceStage;
};

} // namespace lathe::cli
