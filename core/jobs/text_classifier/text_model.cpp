#include "jobs/text_classifier/text_model.h"

#include "base/strings.h"
#include "data/datasets/texts/text_tokens.h"
#include "models/architectures/config_file.h"

namespace lathe {

ModelFolder withOwnClasses(ModelFolder model)
{
    const std::vector<std::string> classes = model.config().classes();
    model.useClasses(classes);
    constexpr const char* oneClass = "single_label_classification";
    if (!model.missingHeadWeights().empty() ||
        ConfigFile(model.config().file).value("problem_type", oneClass) != oneClass)
        throw InputError(msg("%1 has no trained head that picks one of %2. Fine-tune it with a "
                             "text-classifier job first.",
                             model.path(), quotedList(classes)),
                         "model.source");
    return model;
}

std::vector<EncodedPair> encodeTextProbes(Probes& probes, const ModelSidecar&,
                                          const Tokenizer& tokenizer, std::size_t maxLength)
{
    std::vector<EncodedPair> inputs;
    for (const Probe& probe : probes)
        inputs.push_back(encodeText(tokenizer, probe.values.front(), maxLength));
    return inputs;
}

} // namespace lathe
