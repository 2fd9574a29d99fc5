#include "models/architectures/architecture.h"

#include "base/error.h"
#include "base/strings.h"
#include "models/architectures/bert.h"
#include "models/architectures/roberta.h"

#include <algorithm>
#include <array>
#include <functional>

namespace lathe {
namespace {

constexpr std::array encoderArchitectures{bertArchitecture, robertaArchitecture,
                                          xlmRobertaArchitecture};

Message supportedModelTypes()
{
    std::vector<std::string> types(encoderArchitectures.size() - 1);
    std::transform(encoderArchitectures.begin(), encoderArchitectures.end() - 1, types.begin(),
                   std::mem_fn(&Architecture::modelType));
    return msg("%1 and %2", joined(types, ", "), encoderArchitectures.back().modelType);
}

} // namespace

const Architecture& architectureOf(const std::string& modelType)
{
    if (modelType.empty())
        throw Error(msg("it names no model_type. Lathe runs %1", supportedModelTypes()));
    for (const Architecture& architecture : encoderArchitectures) {
        if (architecture.modelType == modelType)
            return architecture;
    }
    throw Error(msg("models of type %1 are not supported. Lathe runs %2", inQuotes(modelType),
                    supportedModelTypes()));
}

} // namespace lathe
