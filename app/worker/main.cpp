#include "engine/engine.h"
#include "runs/worker_process.h"

#include <cmath>
#include <iostream>

namespace lathe {
namespace {

/// Answers each line of JSON on standard input with one on standard output. The fields named
/// *_message(s) repeat others as messageAsJson() values, so that the window can translate them.
class Server {
public:
    void run()
    {
        for (std::string line; std::getline(std::cin, line);) {
            Json reply;
            try {
                reply = answer(parseJson(line, msg("The request")));
            } catch (const std::exception& error) {
                reply = {{"error", error.what()}, {"error_message", messageAsJson(messageOf(error))}};
            }
            std::cout << dumpJson(reply, -1) << std::endl;
        }
    }

private:
    Json answer(const Json& request)
    {
        if (request.at("command") == "devices") {
            const Message cudaProblem = startCuda();
            return {{"libtorch", libTorchVersion()},
                    {"cuda_problem", cudaProblem.english()},
                    {"cuda_problem_message", messageAsJson(cudaProblem)},
                    {"nccl_problem", loadNccl()}};
        }
        const std::string command = request.at("command");
        if (command != "score" && command != "classify" && command != "probe")
            throw InputError(msg("The commands are score, classify, probe and devices."));
        const Path folder = request.at("model").get<std::string>();
        if (command == "probe")
            return {{"probes", toJson(answerProbes(folder))}};
        if (command == "classify") {
            const ClassAnswer row = classifyOne(folder, request.at("values"));
            Json probabilities = Json::array();
            for (const double logarithm : row.logProbabilities)
                probabilities.push_back(std::exp(logarithm));
            Json warnings = Json::array();
            for (const Message& warning : row.warnings)
                warnings.push_back(messageAsJson(warning));
            return {{"classes", row.classes},
                    {"probabilities", probabilities},
                    {"warnings", inEnglish(row.warnings)},
                    {"warning_messages", warnings}};
        }
        std::error_code missing;
        const std::pair model(folder, std::filesystem::last_write_time(folder, missing));
        if (!m_scorer || model != m_model) {
            m_scorer.emplace(folder);
            m_model = model;
        }
        std::optional<Truncation> truncation;
        if (request.contains("max_length"))
            truncation = {request["max_length"].get<std::size_t>(),
                          request.value("fields", std::vector<std::string>())};
        const PairAnswer pair =
            m_scorer->score(request.at("left"), request.at("right"), truncation);
        return {{"logit", pair.logit},
                {"score", pair.score},
                {"ids", pair.ids},
                {"truncated", pair.truncated}};
    }

    std::optional<PairScorer> m_scorer;
    std::pair<Path, std::filesystem::file_time_type> m_model;
};

} // namespace
} // namespace lathe

int main(int count, char** arguments)
{
    const std::vector<std::string_view> words(arguments + 1, arguments + count);
    if (words.size() == 2 && words[0] == "run")
        lathe::workOn(lathe::RunFolder(words[1]), lathe::RankPlace::fromEnvironment(),
                      lathe::executeRun);
    if (words.size() == 1 && words[0] == "serve") {
        lathe::Server().run();
        return 0;
    }
    std::cerr << "Usage: lathe-worker serve\nRuns are started by lathe.\n";
    return 2;
}
