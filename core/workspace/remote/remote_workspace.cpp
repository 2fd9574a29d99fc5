#include "workspace/remote/remote_workspace.h"

#include "base/numbers.h"
#include "workspace/api/given_paths.h"
#include "workspace/local/data_preview.h"
#include "workspace/remote/job_upload.h"
#include "workspace/remote/methods.h"

namespace lathe {
namespace {

struct OutgoingCall {
    WireWriter request;
    Progress progress;

    void add(const Progress& argument) { progress = argument; }
    void add(const auto& argument) { encode(request, argument); }
};

class RemoteWorkspace : public Workspace {
    template <auto Method, typename... Arguments>
    auto call(const Arguments&... arguments)
    {
        OutgoingCall outgoing;
        outgoing.add(numberOf<Method>());
        (outgoing.add(arguments), ...);
        const std::string bytes = m_transport(outgoing.request.finish(), outgoing.progress);

        WireReader reply(bytes);
        if (const auto failure = CallFailure::in(reply))
            failure->throwAgain();
        using Answer = std::invoke_result_t<decltype(Method), Workspace&, const Arguments&...>;
        if constexpr (!std::is_void_v<Answer>) {
            Answer answer{};
            decode(reply, answer);
            reply.requireEnd();
            return answer;
        }
    }

    /// A job from the server, whose paths must never pass for local ones.
    Job marked(const Job& job)
    {
        return JobUpload(*this, JobUpload::Purpose::Check, {}).restored(job);
    }

    /// The job with the request's settings, which the request then no longer has.
    static Job takeSettings(Job job, LaunchRequest& request)
    {
        for (const std::string& setting : std::exchange(request.settings, {}))
            job.apply(setting, request.base);
        return job;
    }

    PlacedFiles placeRemoteFiles(const Job& job, const std::vector<Path>& paths, bool mayPickJob,
                                 const Progress& progress)
    {
        // The job's local paths cross as mere text, under a mark that the server does not know.
        std::vector<std::string> own;
        const Job sent = withPaths(job, [&](const OptionInfo&, const std::string& path) {
            own.push_back(path);
            return "/.given/" + std::to_string(own.size() - 1);
        });
        PlacedFiles placed = call<&Workspace::placeFiles>(sent, paths, mayPickJob, progress);
        placed.job = withPaths(placed.job, [&](const OptionInfo&, const std::string& path) {
            const auto index =
                path.starts_with("/.given/") ? parseInteger(path.substr(8)) : std::nullopt;
            return index ? own.at(*index) : isMarkedRemote(path) ? path : markedRemote(path);
        });
        placed.base = asUserPath(*this, placed.base);
        for (Path& path : placed.unplaced)
            path = markedRemote(path);
        return placed;
    }

    Transport m_transport;
    std::string m_host;
    Path m_location;

public:
    RemoteWorkspace(Transport transport, std::string host, Path location)
        : m_transport(std::move(transport)), m_host(std::move(host)),
          m_location(std::move(location))
    {
    }

    Path location() const override { return m_location; }
    std::string host() const override { return m_host; }
    std::vector<DeviceLoad> devices() override { return call<&Workspace::devices>(); }
    Json diagnose() override { return call<&Workspace::diagnose>(); }
    Listing browse(const Path& path, const PageRequest& wanted) override
    {
        return call<&Workspace::browse>(path, wanted);
    }
    FilePiece download(const Path& file, std::uint64_t offset, std::uint64_t count,
                       const Progress& progress) override
    {
        return call<&Workspace::download>(file, offset, count, progress);
    }
    std::vector<std::uint64_t> upload(const std::vector<UploadPiece>& pieces,
                                      const Progress& progress) override
    {
        return call<&Workspace::upload>(pieces, progress);
    }
    Path placeUpload(const UploadedTree& tree, const Progress& progress) override
    {
        return call<&Workspace::placeUpload>(tree, progress);
    }
    void discardUpload(const Path& folder) override { call<&Workspace::discardUpload>(folder); }
    void installDependency(const Dependency& dependency, const UploadedTree& tree,
                           const Progress& progress) override
    {
        call<&Workspace::installDependency>(dependency, tree, progress);
    }
    CheckedJob check(const Job& job, const Progress& progress) override
    {
        JobUpload files(*this, JobUpload::Purpose::Check, progress);
        CheckedJob checked =
            files.around([&] { return call<&Workspace::check>(files.uploaded(job), progress); });
        checked.job = files.restored(checked.job);
        for (auto* messages : {&checked.report.notes, &checked.report.warnings}) {
            for (Message& message : *messages)
                message = files.restored(message);
        }
        std::ranges::copy(files.warnings(), std::back_inserter(checked.report.warnings));
        return checked;
    }
    DataPreview preview(const Job& job, const Progress& progress) override
    {
        if (!m_host.empty() && !namesRemotePaths(job))
            return previewData(job);
        JobUpload files(*this, JobUpload::Purpose::Check, progress);
        return files.around(
            [&] { return call<&Workspace::preview>(files.uploaded(job), progress); });
    }
    PlacedFiles placeFiles(const Job& job, const std::vector<Path>& paths, bool mayPickJob,
                           const Progress& progress) override
    {
        if (m_host.empty())
            return call<&Workspace::placeFiles>(job, paths, mayPickJob, progress);
        std::vector<Path> here;
        std::vector<Path> there;
        for (const Path& path : paths)
            (isMarkedRemote(path.native()) ? there : here).push_back(path);
        PlacedFiles placed =
            there.empty() ? PlacedFiles{job} : placeRemoteFiles(job, there, mayPickJob, progress);
        if (here.empty())
            return placed;
        PlacedFiles both = placeDroppedFiles(placed.job, here, mayPickJob);
        for (const OptionInfo& option : both.job.type().options) {
            if (option.isPythonEnvironment) // one that was found here is not on the server
                both.job.set(option.key, placed.job.givenValues().value(option.key, Json()), {});
        }
        both.unplaced.insert(both.unplaced.end(), placed.unplaced.begin(), placed.unplaced.end());
        return both;
    }
    Job exampleJob(const std::string& name) override
    {
        return marked(call<&Workspace::exampleJob>(name));
    }
    Job forkJob(const RunOrCheckpoint& parent) override
    {
        return marked(call<&Workspace::forkJob>(parent));
    }
    RunSummary launch(const Job& job, const LaunchRequest& request,
                      const Progress& progress) override
    {
        JobUpload files(*this, JobUpload::Purpose::Launch, progress);
        return files.around([&] {
            LaunchRequest rest = request;
            const Job own = takeSettings(job, rest);
            const Job sent = files.uploaded(own);
            rest.checkout = files.checkoutOf(own);
            return call<&Workspace::launch>(sent, rest, progress);
        });
    }
    std::vector<RunSummary> sweep(const Job& job, const LaunchRequest& request,
                                  const SweepRequest& sweep, const Progress& progress) override
    {
        JobUpload files(*this, JobUpload::Purpose::Launch, progress);
        std::vector<RunSummary> runs = files.around([&] {
            LaunchRequest rest = request;
            Job common = takeSettings(job, rest);
            for (const std::vector<std::string>& settings : sweepSettings(job, sweep))
                files.addSubstitutes(common, settings, rest);
            for (const auto& [setting, substitute] : rest.substitutes) // no run reads the job's own
                common.set(substitute.substr(0, substitute.find('=')), nullptr, {});
            const Job sent = files.uploaded(common);
            rest.checkout = files.checkoutOf(common);
            return call<&Workspace::sweep>(sent, rest, sweep, progress);
        });
        WireReader::require(!runs.empty());
        return runs;
    }
    RunSummary resume(const std::string& id, const LaunchRequest& request,
                      const Progress& progress) override
    {
        JobUpload files(*this, JobUpload::Purpose::Launch, progress);
        return files.around([&] {
            LaunchRequest own = request;
            if (!request.settings.empty())
                files.addSubstitutes(details(id).job, request.settings, own);
            for (const std::string& setting : request.settings) {
                if (!setting.starts_with("directory="))
                    continue;
                Job moved = details(id).job;
                moved.apply(setting, request.base);
                own.checkout = files.checkoutOf(moved);
            }
            return call<&Workspace::resume>(id, own, progress);
        });
    }
    void requestStop(const std::string& id, StopMode mode) override
    {
        call<&Workspace::requestStop>(id, mode);
    }
    QueueView queue(const QueueChange& change) override { return call<&Workspace::queue>(change); }
    void label(const std::string& id, const LabelChange& change) override
    {
        call<&Workspace::label>(id, change);
    }
    Path setTrashed(const RunOrCheckpoint& subject, bool trashed) override
    {
        return call<&Workspace::setTrashed>(subject, trashed);
    }
    std::vector<RunSummary> trashedRuns() override { return call<&Workspace::trashedRuns>(); }
    std::vector<std::string> import(const Path& folder, const Progress& progress) override
    {
        return call<&Workspace::import>(folder, progress);
    }
    std::vector<RunSummary> list() override { return call<&Workspace::list>(); }
    RunChanges changesSince(std::uint64_t cursor) override
    {
        return call<&Workspace::changesSince>(cursor | RunChanges::inPages);
    }
    RunSummary summary(const std::string& id) override { return call<&Workspace::summary>(id); }
    RunDetails details(const std::string& id) override
    {
        RunDetails details = call<&Workspace::details>(id);
        for (Job* job :
             {&details.job, &details.asGiven, details.nextJob ? &*details.nextJob : nullptr,
              details.scoringJob ? &*details.scoringJob : nullptr}) {
            if (job != nullptr)
                *job = marked(*job);
        }
        return details;
    }
    HistoryChanges history(const std::string& id, const HistoryCursor& cursor,
                           const Progress& progress) override
    {
        return call<&Workspace::history>(id, cursor, progress);
    }
    LogPiece log(const std::string& id, std::uint64_t offset) override
    {
        return call<&Workspace::log>(id, offset);
    }
    std::vector<CheckpointEntry> checkpoints(const std::string& id) override
    {
        return call<&Workspace::checkpoints>(id);
    }
    RunVerdict compare(const ComparisonRequest& request, const Progress& progress) override
    {
        return call<&Workspace::compare>(request, progress);
    }
    std::vector<HeldCategories> exportModel(const std::string& location, const Path& target,
                                            const Progress& progress) override
    {
        return call<&Workspace::exportModel>(location, target, progress);
    }
    NlaResolution writeSidecar(const Path& folder, const NlaRequest& request,
                               const NlaLineage& lineage, const Progress& progress) override
    {
        return call<&Workspace::writeSidecar>(folder, request, lineage, progress);
    }
    std::string askEncoded(const std::string& id, const EncodedQuestion& question,
                           const Progress& progress) override
    {
        return call<&Workspace::askEncoded>(id, question, progress);
    }
    std::string inspectEncoded(const EncodedQuestion& question, const Progress& progress) override
    {
        return call<&Workspace::inspectEncoded>(question, progress);
    }
};

} // namespace

std::shared_ptr<Workspace> connectWorkspace(Transport transport, const std::string& host,
                                            const Path& location)
{
    return std::make_shared<RemoteWorkspace>(std::move(transport), host, location);
}

} // namespace lathe
