#include "jobs/classifier/class_predictions.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "runs/predictions_file.h"

#include <cmath>
#include <map>

namespace lathe {

std::string classCell(const std::string& name)
{
    const auto number = parseNumber(name);
    return number && std::isfinite(*number) ? name : csvText(name);
}

Json overallMetrics(const ClassConfusion& confusion)
{
    return {{"macro_f1", confusion.macroF1()},
            {"accuracy", confusion.accuracy()},
            {"balanced_accuracy", confusion.balancedAccuracy()}};
}

Json metricsByClass(const ClassConfusion& confusion, const std::vector<std::string>& classes)
{
    Json list = Json::array();
    for (std::size_t i = 0; i < confusion.classes(); ++i) {
        const ClassMetrics own = confusion.metricsOf(i);
        list.push_back({{"class", classes[i]},
                        {"rows", own.rows},
                        {"precision", own.precision},
                        {"recall", own.recall},
                        {"f1", own.f1}});
    }
    return list;
}

ClassConfusion ClassPredictions::confusion() const
{
    ClassConfusion counts(classes.size());
    for (const ClassPrediction& row : rows)
        counts.add(row.label, row.prediction);
    return counts;
}

void ClassPredictions::write(const Path& file) const
{
    PredictionsWriter writer;
    for (const ClassPrediction& row : rows)
        writer.add(row.row, classCell(classes[row.label]), classCell(classes[row.prediction]),
                   row.score);
    writer.write(file);
}

ClassPredictions ClassPredictions::read(const Path& file, std::vector<std::string> classes)
{
    std::map<std::string, std::int32_t> indices;
    for (std::int32_t i = 0; i < std::ssize(classes); ++i) {
        indices[classes[i]] = i;
        indices.emplace("'" + classes[i], i);
    }
    ClassPredictions predictions{std::move(classes)};
    const auto fault = [](const MessageArgument& place) {
        return msg("%1: this is not a row, two classes and a score.", place);
    };
    readPredictions(file, fault, [&](const PredictionLine& line) {
        const auto label = indices.find(line.label);
        const auto prediction = indices.find(line.prediction);
        if (label == indices.end() || prediction == indices.end() || !(line.score >= 0))
            return false;
        predictions.rows.push_back({line.row, label->second, prediction->second, line.score});
        return true;
    });
    return predictions;
}

} // namespace lathe
