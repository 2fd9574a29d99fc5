#pragma once

#include "base/json.h"
#include "jobs/match/record_ids.h"
#include "jobs/review_questions.h"
#include "linkage/decisions/cluster_numbers.h"
#include "safetensors/safetensors.h"

namespace lathe {

/// details/about.json of a match run's output.
struct MatchAbout {
    static constexpr std::size_t histogramBins = 50;

    std::int64_t leftRecords = 0;
    std::int64_t rightRecords = 0; ///< 0 for one table
    std::int64_t distinctRecords = 0;
    std::int64_t candidates = 0;
    std::int64_t matches = 0;
    std::int64_t clusters = 0;
    std::int64_t labels = 0;
    std::int64_t encoderPairs = 0;
    std::int64_t nextCluster = 0;
    double threshold = 0;
    double prior = 0;
    std::vector<std::int64_t> histogram; ///< of the candidates' scores, from 0 to 1
    std::vector<std::string> columns;    ///< the compared ones
    std::string idColumn; ///< the name of the first table's; "" if its rows are numbered
    /// The columns of matches.csv, or for one table of clusters.csv, with decimal commas, from 0.
    std::vector<std::size_t> commaColumns;
    std::vector<Message> notes;
    std::string searchHash;
    std::string tensorsHash;

    bool isOneTable() const { return rightRecords == 0; }

    static MatchAbout read(const Path& file);
    void write(const Path& file) const;
};

/// A row of the tensor `pairs`.
struct StoredPair {
    enum Flag : std::uint32_t { Match = 1, Searched = 2, DecidedByLabel = 4 };

    RecordPair pair;
    std::uint32_t score = 0; ///< in millionths
    std::uint32_t flags = 0;
};

/// The folder details/ of a match run's output, from which the window explains pairs and Review
/// asks about them. It holds the compared cells, so it needs none of the input files.
/// docs/formats.md has its tensors. All readers throw InputError for a damaged file.
class MatchStore {
public:
    static constexpr const char* folderName = "details";
    /// The tensor `evidence` has each compared column's weight, and then this many further terms.
    static constexpr std::size_t extraTerms = 3;

    static bool isIn(const Path& output);
    explicit MatchStore(const Path& output);

    const MatchAbout& about() const { return m_about; }
    /// A hash of the whole store, which is checked against the one that it was written with.
    std::string verifiedHash(const Progress& progress) const;

    std::size_t rowCount(const char* tensor) const;
    /// Rows of a tensor, from `first` on, as far as it has them. A row is `width` items.
    template <typename Item>
    std::vector<Item> rows(const char* tensor, std::size_t first = 0, std::size_t count = SIZE_MAX,
                           std::size_t width = 1) const
    {
        const TensorInfo& info = tensorNamed(tensor);
        const std::size_t all = info.bytes / (sizeof(Item) * width);
        std::vector<Item> items(std::min(count, all - std::min(all, first)) * width);
        m_file.read(info, std::min(all, first) * width * sizeof(Item),
                    {reinterpret_cast<char*>(items.data()), items.size() * sizeof(Item)});
        return items;
    }

    StoredPair pairAt(std::size_t number) const;
    /// Calls `visit` with the number and the row of each candidate.
    void forEachCandidate(const std::function<void(std::size_t, const StoredPair&)>& visit) const;
    std::vector<RecordPair> searchedPairs() const;
    std::vector<PairLabel> labels() const;

    std::string idOf(RecordIndex record) const;
    /// The record's cell in each compared column.
    std::vector<std::string> cellsOf(RecordIndex record) const;
    /// Calls `visit` with each record's compared cells, until it returns false.
    void forEachRecord(
        const std::function<bool(RecordIndex, std::span<const std::string_view>)>& visit) const;
    RecordIds ids() const;
    /// The cluster numbers that the records with those ids have here.
    ClusterNumbers clusterNumbersFor(const RecordIds& others) const;

    ExplainedPair explain(std::size_t number) const;

private:
    const TensorInfo& tensorNamed(const char* name) const;
    InputError damaged() const;
    /// Calls `visit` with `count` texts of a tensor of bytes, from `first` on.
    void readTexts(const std::string& tensor, std::size_t first, std::size_t count,
                   const std::function<void(std::string_view)>& visit) const;

    Path m_folder;
    MatchAbout m_about;
    SafetensorsFile m_file;
};

} // namespace lathe
