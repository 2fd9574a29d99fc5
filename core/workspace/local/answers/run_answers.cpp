#include "workspace/local/answers/inspection.h"

#include "base/hash.h"
#include "runs/provenance/provenance.h"
#include "runs/system_load.h"
#include "workspace/api/run_questions.h"

#include <set>

namespace lathe {
namespace {

Json readProvenance(const ReadProvenance& question, const InspectionContext&)
{
    return Provenance(RunFolder(question.folder)).shown();
}

ListCode::Answer listCode(const ListCode& question, const InspectionContext&)
{
    const Provenance provenance{RunFolder(question.folder)};
    if (!provenance.record()["code"].is_object())
        return std::nullopt;
    std::map<std::string, std::string> hashes;
    for (const auto& [name, file] : CodeSnapshot::read(provenance.snapshotFile()).files)
        hashes[name] = hashOf(file.text).substr(0, 16);
    return hashes;
}

ReadCode::Answer readCode(const ReadCode& question, const InspectionContext&)
{
    CodeSnapshot snapshot =
        CodeSnapshot::read(Provenance(RunFolder(question.folder)).snapshotFile());
    ReadCode::Answer texts;
    for (const std::string& name : question.files) {
        if (auto file = snapshot.files.extract(name))
            texts[name] = std::move(file.mapped().text);
    }
    return texts;
}

ReadSystemLoad::Answer readLoadCurves(const ReadSystemLoad& question, const InspectionContext&)
{
    const MetricHistory history = readSystemLoad(RunFolder(question.folder));
    ReadSystemLoad::Answer curves;
    for (const auto& [metric, series] : history.series()) {
        const std::size_t count = series.steps.size();
        const std::size_t stretch =
            count <= question.mostPoints
                ? 1
                : 2 * count / std::max<std::size_t>(1, question.mostPoints) + 1;
        LoadCurve& curve = curves[metric];
        for (std::size_t from = 0; from < count; from += stretch) {
            const auto [lowest, highest] =
                std::minmax_element(series.values.begin() + from,
                                    series.values.begin() + std::min(count, from + stretch));
            for (const double* point : std::set{lowest, highest}) {
                curve.seconds.push_back(series.steps[point - series.values.begin()]);
                curve.values.push_back(*point);
            }
        }
    }
    return curves;
}

} // namespace

InspectionAnswerers runAnswerers()
{
    return {answerer(readProvenance), answerer(listCode), answerer(readCode),
            answerer(readLoadCurves)};
}

} // namespace lathe
