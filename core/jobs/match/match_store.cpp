#include "jobs/match/match_store.h"

#include "base/hash.h"

namespace lathe {
namespace {

constexpr int matchStoreVersion = 1;
constexpr std::size_t rowsPerRead = 65'536;

/// Calls `visit` with the name and the field of each plain value of about.json.
template <typename About, typename Visit>
void forEachAboutField(About& about, const Visit& visit)
{
    visit("left_records", about.leftRecords);
    visit("right_records", about.rightRecords);
    visit("distinct_records", about.distinctRecords);
    visit("candidates", about.candidates);
    visit("matches", about.matches);
    visit("clusters", about.clusters);
    visit("labels", about.labels);
    visit("encoder_pairs", about.encoderPairs);
    visit("next_cluster", about.nextCluster);
    visit("threshold", about.threshold);
    visit("prior", about.prior);
    visit("histogram", about.histogram);
    visit("columns", about.columns);
    visit("search_sha256", about.searchHash);
    visit("tensors_sha256", about.tensorsHash);
}

Path detailsIn(const Path& output)
{
    if (!MatchStore::isIn(output))
        throw InputError(msg("%1 is not the output folder of a finished match run.", output));
    return output / MatchStore::folderName;
}

} // namespace

MatchAbout MatchAbout::read(const Path& file)
{
    const Json json = readJsonFile(file);
    requireVersion(json, matchStoreVersion, file);
    try {
        MatchAbout about;
        forEachAboutField(about,
                          [&](const char* name, auto& field) { json.at(name).get_to(field); });
        about.idColumn = json.value("id_column", "");
        about.commaColumns = json.value("comma_columns", about.commaColumns);
        for (const Json& note : json.at("notes"))
            about.notes.push_back(messageFromJson(note));
        return about;
    } catch (const Json::exception& error) {
        throw damagedValue(file, error);
    }
}

void MatchAbout::write(const Path& file) const
{
    Json json{{"version", matchStoreVersion}};
    forEachAboutField(*this, [&](const char* name, const auto& field) { json[name] = field; });
    json["id_column"] = idColumn;
    json["comma_columns"] = commaColumns;
    json["notes"] = Json::array();
    for (const Message& note : notes)
        json["notes"].push_back(messageAsJson(note));
    writeJsonFile(file, json);
}

bool MatchStore::isIn(const Path& output)
{
    return pathExists(output / folderName / "about.json");
}

MatchStore::MatchStore(const Path& output)
    : m_folder(detailsIn(output)), m_about(MatchAbout::read(m_folder / "about.json")),
      m_file(m_folder / "pairs.safetensors")
{
    const std::size_t records = rowCount("id_ends");
    if (m_about.leftRecords < 1 || m_about.rightRecords < 0 || m_about.columns.empty() ||
        records != static_cast<std::size_t>(m_about.leftRecords) + m_about.rightRecords ||
        rowCount("cell_ends") != records * m_about.columns.size())
        throw damaged();
}

InputError MatchStore::damaged() const
{
    return InputError(msg("%1 is damaged. Run the match job again.", m_file.path()));
}

std::string MatchStore::verifiedHash(const Progress& progress) const
{
    if (hashFile(m_file.path(), progress) != m_about.tensorsHash)
        throw damaged();
    return hashFile(m_folder / "about.json");
}

const TensorInfo& MatchStore::tensorNamed(const char* name) const
{
    const auto found = std::ranges::find(m_file.tensors(), name, &TensorInfo::name);
    if (found == m_file.tensors().end() || found->shape.empty())
        throw damaged();
    return *found;
}

std::size_t MatchStore::rowCount(const char* tensor) const
{
    return tensorNamed(tensor).shape.front();
}

StoredPair MatchStore::pairAt(std::size_t number) const
{
    const std::vector<StoredPair> found = rows<StoredPair>("pairs", number, 1);
    if (found.empty())
        throw InputError(msg("%1 has no pair %2.", m_file.path(), number));
    return found.front();
}

void MatchStore::forEachCandidate(
    const std::function<void(std::size_t, const StoredPair&)>& visit) const
{
    const std::size_t count = rowCount("by_score");
    for (std::size_t number = 0; number < count;) {
        const std::vector<StoredPair> pairs =
            rows<StoredPair>("pairs", number, std::min(rowsPerRead, count - number));
        if (pairs.empty())
            throw damaged();
        for (const StoredPair& pair : pairs)
            visit(number++, pair);
    }
}

std::vector<RecordPair> MatchStore::searchedPairs() const
{
    std::vector<RecordPair> pairs;
    const std::size_t records = rowCount("id_ends");
    forEachCandidate([&](std::size_t, const StoredPair& stored) {
        if (std::max(stored.pair.left, stored.pair.right) >= records)
            throw damaged();
        if ((stored.flags & StoredPair::Searched) != 0)
            pairs.push_back(stored.pair);
    });
    return pairs;
}

std::vector<PairLabel> MatchStore::labels() const
{
    std::vector<PairLabel> labels;
    for (const auto& [left, right, answer] : rows<std::array<std::uint32_t, 3>>("labels")) {
        if (std::max(left, right) >= rowCount("id_ends"))
            throw damaged();
        labels.push_back({{left, right}, answer != 0});
    }
    return labels;
}

void MatchStore::readTexts(const std::string& tensor, std::size_t first, std::size_t count,
                           const std::function<void(std::string_view)>& visit) const
{
    std::vector<std::uint64_t> ends =
        rows<std::uint64_t>((tensor + "_ends").c_str(), first - (first > 0), count + (first > 0));
    if (first == 0)
        ends.insert(ends.begin(), 0);
    if (ends.size() != count + 1 || !std::ranges::is_sorted(ends))
        throw damaged();
    const std::vector<char> bytes =
        rows<char>((tensor + "_bytes").c_str(), ends.front(), ends.back() - ends.front());
    if (bytes.size() != ends.back() - ends.front())
        throw damaged();
    for (std::size_t text = 0; text < count; ++text)
        visit({bytes.data() + (ends[text] - ends.front()), ends[text + 1] - ends[text]});
}

std::string MatchStore::idOf(RecordIndex record) const
{
    std::string id;
    readTexts("id", record, 1, [&](std::string_view text) { id = text; });
    return id;
}

std::vector<std::string> MatchStore::cellsOf(RecordIndex record) const
{
    std::vector<std::string> cells;
    readTexts("cell", record * m_about.columns.size(), m_about.columns.size(),
              [&](std::string_view text) { cells.emplace_back(text); });
    return cells;
}

void MatchStore::forEachRecord(
    const std::function<bool(RecordIndex, std::span<const std::string_view>)>& visit) const
{
    const std::size_t columns = m_about.columns.size();
    const std::size_t records = rowCount("id_ends");
    std::vector<std::string_view> cells;
    bool goesOn = true;
    for (RecordIndex record = 0; goesOn && record < records;) {
        readTexts("cell", record * columns, std::min<std::size_t>(4096, records - record) * columns,
                  [&](std::string_view text) {
                      cells.push_back(text);
                      if (cells.size() < columns)
                          return;
                      goesOn = goesOn && visit(record++, cells);
                      cells.clear();
                  });
    }
}

RecordIds MatchStore::ids() const
{
    RecordIds ids;
    std::size_t first = 0;
    for (const std::size_t count : {m_about.leftRecords, m_about.rightRecords}) {
        TextPool pool;
        readTexts("id", first, count, [&](std::string_view id) { pool.add(id); });
        if (pool.size() != count)
            throw damaged();
        if (count > 0)
            ids.addTable(std::move(pool), {m_about.isOneTable() ? msg("the table")
                                           : first == 0         ? msg("the left table")
                                                                : msg("the right table")});
        first += count;
    }
    return ids;
}

ClusterNumbers MatchStore::clusterNumbersFor(const RecordIds& others) const
{
    const std::vector<std::int64_t> own = rows<std::int64_t>("clusters");
    ClusterNumbers numbers{std::vector(others.size(), ClusterNumbers::none), m_about.nextCluster};
    auto number = own.begin();
    readTexts("id", 0, own.size(), [&](std::string_view id) {
        if (const auto record = others.find(0, id); record && others[*record] == id)
            numbers.ofRecord[*record] = *number;
        ++number;
    });
    return numbers;
}

ExplainedPair MatchStore::explain(std::size_t number) const
{
    const StoredPair stored = pairAt(number);
    const std::size_t columns = m_about.columns.size();
    const std::vector<std::int16_t> terms =
        rows<std::int16_t>("evidence", number, 1, columns + extraTerms);
    if (terms.empty())
        throw damaged();
    ExplainedPair pair{.leftId = idOf(stored.pair.left),
                       .rightId = idOf(stored.pair.right),
                       .leftRecord = stored.pair.left,
                       .rightRecord = stored.pair.right,
                       .score = stored.score / 1e6,
                       .isMatch = (stored.flags & StoredPair::Match) != 0,
                       .isDecidedByLabel = (stored.flags & StoredPair::DecidedByLabel) != 0,
                       .prior = m_about.prior,
                       .context = terms[columns] / 100.0,
                       .learned = terms[columns + 1] / 100.0,
                       .encoder = terms[columns + 2] / 100.0};
    const std::vector<std::string> left = cellsOf(stored.pair.left);
    const std::vector<std::string> right = cellsOf(stored.pair.right);
    for (std::size_t column = 0; column < columns; ++column)
        pair.fields.push_back(
            {m_about.columns[column], left[column], right[column], terms[column] / 100.0});
    return pair;
}

} // namespace lathe
