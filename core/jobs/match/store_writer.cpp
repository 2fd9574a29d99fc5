#include "jobs/match/store_writer.h"

#include "base/hash.h"

namespace lathe {
namespace {

/// Tensors that are each made only while they are written, as a large run has no room for all.
class LazyTensors {
public:
    template <typename Make>
    void add(const char* name, const char* type, Shape shape, Make make)
    {
        m_infos.push_back({name, type, std::move(shape)});
        m_makers.emplace_back([this, make] {
            m_held.reset();
            const auto items = std::make_shared<const decltype(make())>(make());
            m_held = items;
            return std::string_view(reinterpret_cast<const char*>(items->data()),
                                    items->size() * sizeof(*items->data()));
        });
    }

    /// Adds NAME_bytes, which holds the texts one after another, and NAME_ends.
    template <typename TextOf>
    void addTexts(const std::string& name, std::size_t count, TextOf textOf)
    {
        std::int64_t bytes = 0;
        for (std::size_t text = 0; text < count; ++text)
            bytes += std::ssize(textOf(text));
        add((name + "_ends").c_str(), "I64", {static_cast<std::int64_t>(count)}, [=] {
            std::vector<std::uint64_t> ends(count);
            for (std::size_t text = 0, end = 0; text < count; ++text)
                ends[text] = end += textOf(text).size();
            return ends;
        });
        add((name + "_bytes").c_str(), "U8", {bytes}, [=] {
            std::string all;
            all.reserve(bytes);
            for (std::size_t text = 0; text < count; ++text)
                all += textOf(text);
            return all;
        });
    }

    void write(const Path& file)
    {
        writeSafetensors(file, m_infos, [this](std::size_t tensor) { return m_makers[tensor](); });
    }

private:
    std::vector<TensorInfo> m_infos;
    std::vector<std::function<std::string_view()>> m_makers;
    std::shared_ptr<const void> m_held;
};

/// The rows of the tensors `pairs` and `evidence`: the candidates, then the pairs of the sample
/// that are none.
class StoredRows {
public:
    StoredRows(const MatchOutcome& outcome, const std::vector<ListedPair>& sample)
        : m_outcome(outcome), m_candidates(outcome.evidence.candidates)
    {
        for (const ListedPair& listed : sample) {
            const auto found = m_candidates.find(listed.pair);
            m_sample.push_back(static_cast<std::uint32_t>(found.value_or(size())));
            if (!found)
                m_others.push_back(listed);
        }
    }

    std::size_t size() const { return m_candidates.size() + m_others.size(); }
    std::size_t evidenceWidth() const
    {
        return m_outcome.evidence.records.columns.size() + MatchStore::extraTerms;
    }
    const std::vector<std::uint32_t>& sample() const { return m_sample; }

    std::vector<StoredPair> pairs() const
    {
        std::vector<StoredPair> rows(size());
        m_outcome.evidence.workers.forEach(size(), [&](std::size_t row) {
            const auto [pair, logit, isMatch] = listedAt(row);
            const bool isSearched = row < m_candidates.size() && m_outcome.isSearched[row];
            rows[row] = {
                pair,
                static_cast<std::uint32_t>(std::lround(1e6 * scoreOf(logit, m_outcome.threshold))),
                (isMatch ? StoredPair::Match : 0U) | (isSearched ? StoredPair::Searched : 0U) |
                    (std::isinf(logit) ? StoredPair::DecidedByLabel : 0U)};
        });
        return rows;
    }

    std::vector<std::int16_t> evidence() const
    {
        std::vector<std::int16_t> terms(size() * evidenceWidth());
        m_outcome.evidence.workers.forEach(size(), [&](std::size_t row) {
            explain(row, std::span(terms).subspan(row * evidenceWidth(), evidenceWidth()));
        });
        return terms;
    }

    /// The matches from the least sure up, and then the other candidates from the likeliest down.
    std::vector<std::uint32_t> byScore() const
    {
        constexpr std::size_t levels = 4096;
        const auto levelOf = [&](std::size_t row) {
            const auto level = static_cast<std::size_t>(
                std::clamp((m_outcome.logits[row] + 20) * 100, 0.0F, levels - 1.0F));
            return m_outcome.isMatch[row] ? level : 2 * levels - 1 - level;
        };
        return Ragged<std::uint32_t>::grouped(2 * levels,
                                              [&](const auto& add) {
                                                  for (std::uint32_t row = 0;
                                                       row < m_candidates.size(); ++row)
                                                      add(levelOf(row), row);
                                              })
            .items();
    }

private:
    ListedPair listedAt(std::size_t row) const
    {
        if (row >= m_candidates.size())
            return m_others[row - m_candidates.size()];
        return {m_candidates.pairs[row], m_outcome.logits[row], m_outcome.isMatch[row]};
    }

    void explain(std::size_t row, std::span<std::int16_t> terms) const
    {
        const auto& [records, candidates, weights, labels, workers] = m_outcome.evidence;
        const ListedPair listed = listedAt(row);
        const bool isCandidate = row < candidates.size();
        auto term = terms.begin();
        float sum = weights.prior;
        const auto addUpTo = [&](float logit) {
            const float step = std::isinf(logit) ? 0 : std::clamp(logit - sum, -300.0F, 300.0F);
            *term++ = static_cast<std::int16_t>(std::lround(100 * step));
            sum += step;
        };
        for (std::size_t place = 0; place < records.columns.size(); ++place) {
            const ComparedColumn& column = records.columns[place];
            const std::uint32_t left = column.valueOf[listed.pair.left];
            const std::uint32_t right = column.valueOf[listed.pair.right];
            const Comparison comparison =
                isCandidate ? candidates.of(row)[place] : compareValues(column, left, right);
            addUpTo(sum + weights.weight(place, comparison, left, right));
        }
        for (const auto logits :
             {m_outcome.unlabelledLogits, m_outcome.learnedLogits, m_outcome.encoderLogits})
            addUpTo(isCandidate ? logits[row] : listed.logit);
    }

    const MatchOutcome& m_outcome;
    const Candidates& m_candidates;
    std::vector<ListedPair> m_others;
    std::vector<std::uint32_t> m_sample;
};

} // namespace

void writeMatchStore(const Path& output, MatchAbout about, const MatchInput& input,
                     const MatchOutcome& outcome, const std::vector<ListedPair>& sample)
{
    const StoredRows rows(outcome, sample);
    const auto count = static_cast<std::int64_t>(rows.size());
    const std::size_t columns = about.columns.size();
    LazyTensors tensors;
    tensors.add("pairs", "I32", {count, 4}, [&] { return rows.pairs(); });
    tensors.add("evidence", "I16", {count, static_cast<std::int64_t>(rows.evidenceWidth())},
                [&] { return rows.evidence(); });
    tensors.add("by_score", "I32", {std::ssize(outcome.logits)}, [&] { return rows.byScore(); });
    tensors.add("review", "I32", {std::ssize(outcome.reviewOrder)},
                [&] { return outcome.reviewOrder; });
    tensors.add("sample", "I32", {std::ssize(sample)}, [&] { return rows.sample(); });
    tensors.add("labels", "I32", {std::ssize(input.labels), 3}, [&] {
        std::vector<std::uint32_t> labels;
        for (const auto& [pair, isMatch] : input.labels)
            labels.insert(labels.end(), {pair.left, pair.right, isMatch ? 1U : 0U});
        return labels;
    });
    tensors.add("clusters", "I64", {std::ssize(outcome.clusterNumbers.ofRecord)},
                [&] { return outcome.clusterNumbers.ofRecord; });
    tensors.addTexts("id", input.recordCount(), [&](std::size_t record) {
        return input.ids[static_cast<RecordIndex>(record)];
    });
    tensors.addTexts("cell", input.recordCount() * columns, [&](std::size_t cell) {
        return input.comparedCell(static_cast<RecordIndex>(cell / columns), cell % columns);
    });
    const Path folder = output / MatchStore::folderName;
    createFolders(folder);
    tensors.write(folder / "pairs.safetensors");
    about.tensorsHash = hashFile(folder / "pairs.safetensors", outcome.evidence.workers.progress);
    about.write(folder / "about.json");
}

} // namespace lathe
