#include "widgets/new_run/drop_questions.h"

namespace lathe {

DropQuestions::DropQuestions()
{
    setLayout(makeColumn({m_banner}));
    layout()->setContentsMargins({});
    hide();
}

void DropQuestions::askForJob(const std::vector<Path>& paths, const std::vector<std::string>& jobs)
{
    m_pathsWithoutAJob = paths;
    std::vector<Banner::Choice> answers;
    answers.reserve(jobs.size());
    for (const std::string& job : jobs)
        answers.push_back({translated(jobType(job).title),
                           [this, type = &jobType(job)] { emit jobChosen(type); }});
    m_banner->ask(tr("This data fits more than one job. Which one is it for?"), answers);
    show();
}

void DropQuestions::askForPlaces(const std::vector<Path>& files, const JobType& type)
{
    dismiss();
    if (files.empty())
        return;
    const auto answer = [this, files, &type](const std::string& key) {
        return [this, files, &type, key] {
            askForPlaces({files.begin() + 1, files.end()}, type);
            emit placeChosen(key, files.front());
        };
    };
    std::vector<Banner::Choice> answers;
    for (const OptionInfo* place : placesForFiles(type))
        answers.push_back({translated(place->label), answer(place->key)});
    answers.push_back({tr("Skip this file"), answer("")});
    m_banner->ask(tr("What should %1 be used as?").arg(fromStd(files.front().filename())), answers);
    show();
}

void DropQuestions::dismiss()
{
    m_pathsWithoutAJob.clear();
    hide();
}

} // namespace lathe
