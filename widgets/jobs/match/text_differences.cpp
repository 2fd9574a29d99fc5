#include "widgets/jobs/match/text_differences.h"

#include <QRegularExpression>

namespace lathe {
namespace {

const QRegularExpression& wordPattern()
{
    static const QRegularExpression pattern("[\\p{L}\\p{M}\\p{N}]+");
    return pattern;
}

/// How many letters `word` shares at its start and at its end with the most similar of `others`.
std::pair<qsizetype, qsizetype> sharedEnds(const QString& word, const QStringList& others)
{
    std::pair<qsizetype, qsizetype> best;
    for (const QString& other : others) {
        if (other == word)
            return {word.size(), 0};
        const qsizetype most = std::min(word.size(), other.size());
        qsizetype start = 0;
        qsizetype end = 0;
        while (start < most && word[start] == other[start])
            ++start;
        while (start + end < most && word[word.size() - 1 - end] == other[other.size() - 1 - end])
            ++end;
        if (start + end > best.first + best.second &&
            2 * (start + end) >= std::max(word.size(), other.size()))
            best = {start, end};
    }
    return best;
}

} // namespace

std::vector<TextStretch> markDifferences(const QString& text, const QString& other)
{
    QStringList others;
    for (const QRegularExpressionMatch& match : wordPattern().globalMatch(other))
        others << match.captured().toCaseFolded();
    std::vector<TextStretch> stretches;
    qsizetype done = 0;
    const auto addUpTo = [&](qsizetype end, bool differs) {
        end += end < text.size() && text[end].isLowSurrogate() ? 1 : 0;
        if (end > done)
            stretches.push_back({text.mid(done, end - done), differs});
        done = std::max(done, end);
    };
    for (const QRegularExpressionMatch& match : wordPattern().globalMatch(text)) {
        const auto [start, end] = sharedEnds(match.captured().toCaseFolded(), others);
        if (start + end < match.capturedLength()) {
            addUpTo(match.capturedStart() + start, false);
            addUpTo(match.capturedEnd() - end, true);
        }
    }
    addUpTo(text.size(), false);
    return stretches;
}

} // namespace lathe
