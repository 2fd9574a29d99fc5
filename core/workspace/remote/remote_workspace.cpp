#include "workspace/remote/remote_workspace.h"

#include "workspace/remote/methods.h"

namespace lathe {
namespace {

template <auto Method>
struct MethodTag {
};

/// The place of a method in workspaceMethods. One that is not listed fails to compile.
template <auto Method, MethodNumber Number = 0>
constexpr MethodNumber numberOf()
{
    constexpr auto listed = std::get<Number>(workspaceMethods);
    if constexpr (std::same_as<MethodTag<listed>, MethodTag<Method>>)
        return Number;
    else
        return numberOf<Method, Number + 1>();
}

[[noreturn]] void throwAgain(const CallFailure& failure)
{
    switch (failure.kind) {
    case CallFailure::Kind::Input:
        throw InputError(failure.message, {}, failure.choices);
    case CallFailure::Kind::Cancelled:
        throw Cancelled();
    case CallFailure::Kind::OutOfMemory:
        throw std::bad_alloc();
    default:
        throw Error(failure.message);
    }
}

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
        std::optional<CallFailure> failure;
        decode(reply, failure);
        if (failure)
            throwAgain(*failure);
        using Answer = std::invoke_result_t<decltype(Method), Workspace&, const Arguments&...>;
        if constexpr (!std::is_void_v<Answer>) {
            Answer answer{};
            decode(reply, answer);
            reply.requireEnd();
            return answer;
        }
    }

    Transport m_transport;
    Path m_location;

public:
    explicit RemoteWorkspace(Transport transport)
        : m_transport(std::move(transport)), m_location(call<&Workspace::location>())
    {
    }

    Path location() const override { return m_location; }
    std::vector<DeviceLoad> devices() override { return call<&Workspace::devices>(); }
    Json diagnose() override { return call<&Workspace::diagnose>(); }
    Listing browse(const Path& path, const PageRequest& wanted) override
    {
        return call<&Workspace::browse>(path, wanted);
    }
    FilePiece download(const Path& file, std::uint64_t offset) override
    {
        return call<&Workspace::download>(file, offset);
    }
    UploadState upload(const UploadPiece& piece) override
    {
        return call<&Workspace::upload>(piece);
    }
    CheckedJob check(const Job& job, const Progress& progress) override
    {
        return call<&Workspace::check>(job, progress);
    }
    DataPreview preview(const Job& job) override { return call<&Workspace::preview>(job); }
    PlacedFiles placeFiles(const Job& job, const std::vector<Path>& paths, bool mayPickJob) override
    {
        return call<&Workspace::placeFiles>(job, paths, mayPickJob);
    }
    Job exampleJob(const std::string& name) override { return call<&Workspace::exampleJob>(name); }
    Job forkJob(const RunOrCheckpoint& parent) override
    {
        return call<&Workspace::forkJob>(parent);
    }
    RunSummary launch(const Job& job, const LaunchRequest& request,
                      const Progress& progress) override
    {
        return call<&Workspace::launch>(job, request, progress);
    }
    std::vector<RunSummary> sweep(const Job& job, const LaunchRequest& request,
                                  const SweepRequest& sweep, const Progress& progress) override
    {
        return call<&Workspace::sweep>(job, request, sweep, progress);
    }
    RunSummary resume(const std::string& id, const LaunchRequest& request,
                      const Progress& progress) override
    {
        return call<&Workspace::resume>(id, request, progress);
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
        return call<&Workspace::changesSince>(cursor);
    }
    RunSummary summary(const std::string& id) override { return call<&Workspace::summary>(id); }
    RunDetails details(const std::string& id) override { return call<&Workspace::details>(id); }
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

std::shared_ptr<Workspace> connectWorkspace(Transport transport)
{
    return std::make_shared<RemoteWorkspace>(std::move(transport));
}

} // namespace lathe
