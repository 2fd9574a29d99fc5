#include "engine/jobs/merges/retrieval.h"

#include "jobs/merges/retrieval_mistakes.h"
#include "runs/predictions_file.h"

namespace lathe {

Retrieval::Retrieval(const Translations& pairs, const MergeBase& base, const CompiledTable& table,
                     double scale)
    : m_pairs(pairs), m_found(pairs.size())
{
    std::map<std::string, std::vector<std::size_t>> groups;
    const std::vector<std::string>& names = base.config.languages;
    for (std::size_t i = 0; i < pairs.size(); ++i)
        groups[names[pairs[i].languages[0]] + "-" + names[pairs[i].languages[1]]].push_back(i);
    for (const auto& [name, group] : groups) {
        Tally& own = m_groups[name];
        measure(group, own, base, table, scale);
        for (double Tally::*count : {&Tally::pairs, &Tally::right, &Tally::rightInReverse,
                                     &Tally::loss, &Tally::tokens, &Tally::merges})
            m_all.*count += own.*count;
    }
}

void Retrieval::measure(const std::vector<std::size_t>& group, Tally& tally, const MergeBase& base,
                        const CompiledTable& table, double scale)
{
    const auto add = [&](std::size_t pair, double Tally::*sum, double value) {
        tally.*sum += value;
        m_unseen.*sum += m_pairs[pair].overlapsTraining ? 0 : value;
    };
    const std::int64_t count = std::ssize(group);
    const at::Tensor vectors = at::empty({2, count, base.config.dim}, at::kFloat);
    auto* vector = vectors.mutable_data_ptr<float>();
    for (const std::size_t side : {0, 1}) {
        for (const std::size_t pair : group) {
            const TokenizedSentence sentence =
                base.tokenize(m_pairs[pair].texts[side], m_pairs[pair].languages[side]);
            add(pair, &Tally::pairs, side == 0 ? 1 : 0);
            add(pair, &Tally::tokens, static_cast<double>(sentence.tokens.size()));
            add(pair, &Tally::merges,
                static_cast<double>(table.embed(sentence, {vector, table.dim()})));
            vector += table.dim();
        }
    }
    constexpr std::int64_t queriesAtOnce = 512;
    for (const std::int64_t sought : {0, 1}) {
        for (std::int64_t first = 0; first < count; first += queriesAtOnce) {
            const at::Tensor cosines = at::linear(
                vectors[1 - sought].slice(0, first, first + queriesAtOnce), vectors[sought]);
            const at::Tensor logProbabilities = (cosines * scale).log_softmax(1).diagonal(first);
            tally.loss -= logProbabilities.sum().item<double>() / 2;
            const std::vector<float> logProbabilitiesByQuery = floatsOf(logProbabilities);
            const auto [best, places] = cosines.max(1);
            for (std::int64_t i = 0; i < places.size(0); ++i) {
                const std::size_t asked = group[first + i];
                const std::size_t found = group[places.const_data_ptr<std::int64_t>()[i]];
                const bool right = m_pairs[found].texts[sought] == m_pairs[asked].texts[sought];
                add(asked, sought == 0 ? &Tally::right : &Tally::rightInReverse, right ? 1 : 0);
                m_unseen.loss -=
                    m_pairs[asked].overlapsTraining ? 0 : logProbabilitiesByQuery[i] / 2;
                if (sought == 0)
                    m_found[asked] = {right ? asked : found, best.const_data_ptr<float>()[i]};
            }
        }
    }
}

Json Retrieval::Tally::metrics() const
{
    return {{"accuracy", right / pairs},
            {"reverse_accuracy", rightInReverse / pairs},
            {"merge_rate", merges / std::max(1.0, tokens)},
            {"loss", loss / pairs}};
}

Json Retrieval::metricsByLanguages() const
{
    Json all;
    for (const auto& [name, tally] : m_groups) {
        all[name] = tally.metrics();
        all[name]["pairs"] = static_cast<std::int64_t>(tally.pairs);
    }
    return all;
}

Json Retrieval::overlap() const
{
    if (m_unseen.pairs == m_all.pairs)
        return {};
    Json overlap{{"rows", static_cast<std::int64_t>(m_all.pairs - m_unseen.pairs)}};
    if (m_unseen.pairs > 0)
        overlap["without"] = m_unseen.metrics();
    return overlap;
}

void Retrieval::writePredictions(const Path& file) const
{
    PredictionsWriter writer;
    std::vector<RetrievalMistake> mistakes;
    for (std::size_t i = 0; i < m_pairs.size(); ++i) {
        const Translation& asked = m_pairs[i];
        const Translation& found = m_pairs[m_found[i].pair];
        writer.add(asked.row, std::to_string(asked.row), std::to_string(found.row),
                   m_found[i].cosine);
        if (m_found[i].pair != i)
            mistakes.push_back(
                {asked.row, asked.texts[1], asked.texts[0], found.texts[0], m_found[i].cosine});
    }
    writer.write(file);
    writeRetrievalMistakes(file, mistakes);
}

} // namespace lathe
