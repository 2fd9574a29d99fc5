#include "logs/mlflow/mlflow_run.h"

#include "base/numbers.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"
#include "logs/hyperparameters.h"

#include <cmath>

namespace lathe {
namespace {

constexpr std::size_t mostMlflowTags = 100;

Json typedParameter(const std::string& text)
{
    if (text == "True" || text == "False")
        return text == "True";
    if (text == "None")
        return nullptr;
    // Only what Python prints for a number is one, so an id such as 007 stays text.
    if (const auto whole = parseInteger(text))
        return std::to_string(*whole) == text ? Json(*whole) : Json(text);
    const auto number = parseNumber(text);
    const bool isPrinted =
        text.find('.') != text.npos || text.find("e-") != text.npos || text.find("e+") != text.npos;
    return number && std::isfinite(*number) && isPrinted ? Json(*number) : Json(text);
}

/// The key and the step in a name such as KEY+step+3+timestamp+TIME+ID.png. Older
/// versions wrote % for +, and # for the ~ that stands for a slash.
std::optional<std::pair<std::string, std::int64_t>> keyAndStepOfImage(const Path& file)
{
    const std::string name = replaced(file.filename().native(), "%", "+");
    constexpr std::string_view mark = "+step+";
    const std::size_t at = name.rfind(mark);
    if (at == name.npos || file.extension() != ".png")
        return std::nullopt;
    const auto step = parseInteger(splitAt(name.substr(at + mark.size()), '+').front());
    if (!step)
        return std::nullopt;
    return std::pair(replaced(replaced(name.substr(0, at), "~", "/"), "#", "/"), *step);
}

} // namespace

void describeMlflowRun(const MlflowValues& parameters, const MlflowValues& tags,
                       MetricHistory& history)
{
    history.parameters = Json::object();
    for (const auto& [name, text] : parameters)
        addParameters(history.parameters, {{name, typedParameter(text)}});
    LoggedLabels& labels = history.labels = {};
    for (const auto& [name, text] : tags) {
        if (name == "mlflow.runName")
            labels.name = text;
        else if (name == "mlflow.note.content")
            labels.note = text;
        else if (!name.starts_with("mlflow.") && name != mlflowLaunchTag &&
                 labels.tags.size() < mostMlflowTags)
            labels.tags.push_back(
                text.empty() ? name : name + "=" + maskedValue(name, text).get<std::string>());
    }
}

void addMlflowPoint(std::string_view metric, std::int64_t step, std::int64_t milliseconds,
                    double value, double since, MetricHistory& history)
{
    const double time = static_cast<double>(milliseconds) / 1000;
    if (since == 0 || time >= since || history.began() >= since)
        history.add(metric, std::clamp(step, -highestStep, highestStep), time, value);
}

std::vector<Path> mlflowImageFiles(const Path& artifacts)
{
    std::vector<Path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(artifacts / "images", missing)) {
        if (keyAndStepOfImage(entry.path()))
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

void addMlflowImage(const Path& file, MetricHistory& history)
{
    if (const auto found = keyAndStepOfImage(file))
        history.addMedia(
            {found->first, MediaKind::Image},
            {found->second, MediaItem::Storage::ImageFile, {std::make_shared<const Path>(file)}});
}

} // namespace lathe
