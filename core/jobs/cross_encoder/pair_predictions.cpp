#include "jobs/cross_encoder/pair_predictions.h"

#include "data/tables/cells/cells.h"
#include "runs/predictions_file.h"

namespace lathe {

Json toJson(const Confusion& confusion)
{
    return {{"f1", confusion.f1()},
            {"precision", confusion.precision()},
            {"recall", confusion.recall()},
            {"accuracy", confusion.accuracy()}};
}

void PairPredictions::write(const Path& file, double threshold) const
{
    PredictionsWriter writer;
    for (std::size_t i = 0; i < rows.size(); ++i)
        writer.add(rows[i], matchCell(scored[i].label), matchCell(scored[i].score >= threshold),
                   scored[i].score);
    writer.write(file);
}

PairPredictions PairPredictions::read(const Path& file)
{
    const auto fault = [](const MessageArgument& place) {
        return msg("%1: this is not a row, a label and a score.", place);
    };
    PairPredictions predictions;
    readPredictions(file, fault, [&](const PredictionLine& line) {
        const auto label = parseFlag(line.label);
        if (!label || !(line.score >= 0 && line.score <= 1))
            return false;
        predictions.rows.push_back(line.row);
        predictions.scored.push_back({*label, line.score});
        return true;
    });
    return predictions;
}

} // namespace lathe
