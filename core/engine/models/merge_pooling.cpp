#include "engine/models/merge_pooling.h"

namespace lathe {
namespace {

/// embedding_bag in sum mode: each bag begins at one of `starts`, and sums its `rows` of `table`.
at::Tensor rowSums(const at::Tensor& table, const at::Tensor& rows, const at::Tensor& starts,
                   const std::optional<at::Tensor>& weights = {})
{
    return std::get<0>(at::embedding_bag(table, rows, starts, false, 0, false, weights));
}

} // namespace

MergePooling::MergePooling(const MergeNetwork& network,
                           const std::vector<const IndexedSentence*>& sentences, bool soft)
    : m_network(network), m_soft(soft)
{
    pack(sentences);
    const at::Tensor vectors = m_vectors = network.weight("embedding")
                                               .detach()
                                               .index_select(0, network.onDevice(m_distinct))
                                               .requires_grad_(c10::GradMode::is_enabled());
    const at::Tensor tokens = network.onDevice(m_local);
    const at::Tensor starts = network.onDevice(m_starts);
    m_hostScores.assign(m_local.size(), forbidden);
    if (!m_places.empty())
        chooseEdges(vectors, tokens);
    m_pass.chosen = bestMatching(m_hostScores);
    m_matching.emplace(m_hostScores);
    if (m_places.empty()) {
        m_sums = rowSums(vectors, tokens, starts);
        return;
    }
    if (!soft) {
        std::vector<float> chosen(m_places.size());
        std::ranges::transform(m_places, chosen.begin(),
                               [&](std::int64_t place) { return m_pass.chosen[place]; });
        m_edges =
            at::tensor(chosen).to(vectors.device()).requires_grad_(c10::GradMode::is_enabled());
    }
    m_sums = rowSums(network.weight("merged").detach(), network.onDevice(m_rows),
                     network.onDevice(m_edgeStarts), m_edges);
    if (network.base().config.residual) {
        m_sums = m_sums + rowSums(vectors, tokens, starts);
        return;
    }
    const at::Tensor places = network.onDevice(m_places);
    const double taken = soft ? -0.5 : -1;
    const at::Tensor tokenWeights = at::ones({std::ssize(m_local)}, vectors.options())
                                        .index_add(0, places, m_edges, taken)
                                        .index_add(0, places + 1, m_edges, taken);
    m_sums = m_sums + rowSums(vectors, tokens, starts, tokenWeights);
    // Merged rows start at 0, so a sentence that is all merged has no direction.
    m_vanished = m_sums.detach().eq(0).all(1, true);
    if (m_vanished.any().item<bool>())
        m_sums = at::where(m_vanished, rowSums(vectors, tokens, starts), m_sums);
}

void MergePooling::pack(const std::vector<const IndexedSentence*>& sentences)
{
    std::vector<std::int32_t> localOf(m_network.base().config.vocabulary, -1);
    for (const IndexedSentence* each : sentences) {
        const TokenIds& tokens = each->sentence.tokens;
        m_edgeStarts.push_back(std::ssize(m_places));
        m_starts.push_back(std::ssize(m_local));
        m_pass.languages.push_back(static_cast<std::int32_t>(each->sentence.language));
        m_pass.tokens.insert(m_pass.tokens.end(), tokens.begin(), tokens.end());
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (each->pairs[i] != PairIndex::absent) {
                m_places.push_back(std::ssize(m_local));
                m_rows.push_back(m_network.rowOf(each->pairs[i]));
                m_sentences.push_back(std::ssize(m_starts) - 1);
            }
            if (localOf[tokens[i]] < 0) {
                localOf[tokens[i]] = static_cast<std::int32_t>(m_distinct.size());
                m_distinct.push_back(tokens[i]);
            }
            m_local.push_back(localOf[tokens[i]]);
        }
    }
}

void MergePooling::chooseEdges(const at::Tensor& vectors, const at::Tensor& tokens)
{
    std::vector<std::int64_t> languages(m_sentences.size());
    std::ranges::transform(m_sentences, languages.begin(),
                           [&](std::int64_t each) { return m_pass.languages[each]; });
    m_scores = m_network.weight("score_hash").index_select(0, m_network.onDevice(m_rows));
    if (!m_soft) {
        const at::Tensor places = m_network.onDevice(m_places);
        m_scores = m_scores + m_network.lowRankScores(vectors, tokens.index_select(0, places),
                                                      tokens.index_select(0, places + 1));
    }
    m_scores =
        m_scores + m_network.weight("language_bias").index_select(0, m_network.onDevice(languages));
    if (m_soft)
        m_edges = m_scores.sigmoid();
    const std::vector<float> scores = floatsOf(m_scores);
    for (std::size_t edge = 0; edge < scores.size(); ++edge)
        m_hostScores[m_places[edge]] = scores[edge];
}

void MergePooling::backward(const at::Tensor& gradient)
{
    m_sums.backward(gradient);
    if (!m_places.empty() && !m_soft) {
        std::vector<float> ofEdges = floatsOf(m_edges.grad());
        std::vector<float> ofPlaces(m_hostScores.size());
        for (std::size_t edge = 0; edge < ofEdges.size(); ++edge)
            ofPlaces[m_places[edge]] = ofEdges[edge];
        ofPlaces = m_matching.value().backward(ofPlaces);
        std::ranges::transform(m_places, ofEdges.begin(),
                               [&](std::int64_t place) { return ofPlaces[place]; });
        m_scores.backward(at::tensor(ofEdges).to(gradient.device()));
    }
    const at::Tensor& embedding = m_network.weight("embedding");
    if (!embedding.grad().defined())
        embedding.mutable_grad() = at::zeros_like(embedding);
    embedding.mutable_grad().index_add_(0, m_network.onDevice(m_distinct), m_vectors.grad());
    if (!m_places.empty())
        addMergedGradient(m_vanished.defined() ? gradient.masked_fill(m_vanished, 0) : gradient);
}

/// A merged row's gradient is the sum of its sentences' gradients, so rowSums() computes it too.
void MergePooling::addMergedGradient(const at::Tensor& gradient) const
{
    std::vector<std::int64_t> used;
    for (std::int64_t edge = 0; edge < std::ssize(m_places); ++edge) {
        if (m_soft || m_pass.chosen[m_places[edge]] != 0)
            used.push_back(edge);
    }
    if (used.empty())
        return;
    std::ranges::stable_sort(used, {}, [&](std::int64_t edge) { return m_rows[edge]; });
    std::vector<std::int64_t> rows;
    std::vector<std::int64_t> starts;
    std::vector<std::int64_t> sentences;
    for (const std::int64_t edge : used) {
        if (rows.empty() || rows.back() != m_rows[edge]) {
            rows.push_back(m_rows[edge]);
            starts.push_back(std::ssize(sentences));
        }
        sentences.push_back(m_sentences[edge]);
    }
    const at::Tensor& merged = m_network.weight("merged");
    const at::Tensor values =
        rowSums(gradient, m_network.onDevice(sentences), m_network.onDevice(starts),
                m_edges.detach().index_select(0, m_network.onDevice(used)));
    const at::Tensor sparse =
        at::_sparse_coo_tensor_unsafe(m_network.onDevice(rows).unsqueeze(0), values, merged.sizes(),
                                      values.options().layout(at::kSparse), true);
    merged.mutable_grad() = merged.grad().defined() ? (merged.grad() + sparse).coalesce() : sparse;
}

} // namespace lathe
