#include "fuzz/targets.h"

namespace lathe::fuzz {

std::vector<Target> allTargets()
{
    return {
        safetensorsTarget(), eventsTarget(),          tokenizerJsonTarget(), sentencePieceTarget(),
        npyTarget(),         timeSeriesTarget(),      tableTarget(),         xlsxTarget(),
        odsTarget(),         partsTarget(),           jobTarget(),           modelSidecarTarget(),
        nlaSidecarTarget(),  hyperparametersTarget(), framesTarget(),        wireValuesTarget(),
        wandbTarget(),       mlflowFolderTarget(),    mlflowDatabaseTarget()};
}

bool accepts(const Target& target, std::string_view bytes, const test::Scratch& scratch)
{
    try {
        target.parse(bytes, scratch);
        return true;
    } catch (const Error&) {
        return false;
    }
}

void require(bool holds, const char* promise)
{
    if (!holds)
        throw std::logic_error(promise);
}

} // namespace lathe::fuzz
