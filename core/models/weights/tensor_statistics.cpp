#include "models/weights/tensor_statistics.h"

#include "base/strings.h"
#include "safetensors/number_types.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lathe {
namespace {

constexpr std::uint64_t valuesInABlock = 1 << 15;

/// Reads a set's tensors block by block, and reports the progress.
class TensorScan {
public:
    TensorScan(const TensorSet& set, const Progress& progress)
        : m_set(set), m_progress(progress), m_total(static_cast<std::int64_t>(set.bytes()))
    {
    }

    /// Calls `visit` with each block of a tensor, and the flat index of the block's first value.
    template <typename Visit>
    void forEachBlock(std::size_t tensor, Visit visit)
    {
        const TensorInfo& info = m_set.tensors()[tensor];
        const std::uint64_t count = numberCount(info);
        const std::size_t bits = findNumberType(info.type)->bits;
        for (std::uint64_t first = 0; first < count; first += m_block.size()) {
            m_block.resize(std::min(valuesInABlock, count - first));
            m_set.read(tensor, first, m_block);
            visit(std::span<const double>(m_block), first);
            m_done += static_cast<std::int64_t>(m_block.size() * bits / 8);
            m_progress.report(
                {msg("Reading the tensors"), m_done, m_total, ProgressUpdate::Unit::Bytes});
        }
    }

private:
    const TensorSet& m_set;
    const Progress& m_progress;
    std::int64_t m_total;
    std::int64_t m_done = 0;
    std::vector<double> m_block;
};

TensorStatistics measureTensor(TensorScan& scan, std::size_t tensor)
{
    TensorStatistics found;
    double origin = 0; // sums about the first value keep a small spread from being rounded away
    double sum = 0;
    double squares = 0;
    scan.forEachBlock(tensor, [&](std::span<const double> block, std::uint64_t) {
        for (const double value : block) {
            if (!std::isfinite(value)) {
                ++(std::isnan(value) ? found.nans : found.infinities);
                continue;
            }
            if (found.finite++ == 0)
                origin = found.least = found.most = value;
            found.zeros += value == 0 ? 1 : 0;
            found.least = std::min(found.least, value);
            found.most = std::max(found.most, value);
            sum += value - origin;
            squares += (value - origin) * (value - origin);
        }
    });
    const double count = std::max(1.0, static_cast<double>(found.finite));
    found.mean = origin + sum / count;
    found.deviation = std::sqrt(std::max(0.0, squares / count - (sum / count) * (sum / count)));
    return found;
}

void measureChange(TensorScan& scan, std::size_t tensor, const TensorSet& second,
                   std::size_t partner, TensorChange& change)
{
    double before = 0;
    double moved = 0;
    std::vector<double> after;
    scan.forEachBlock(tensor, [&](std::span<const double> block, std::uint64_t first) {
        after.resize(block.size());
        second.read(partner, first, after);
        for (std::size_t i = 0; i < block.size(); ++i) {
            before += std::isfinite(block[i]) ? block[i] * block[i] : 0;
            if (block[i] == after[i] || (std::isnan(block[i]) && std::isnan(after[i])))
                continue;
            const double step = std::abs(after[i] - block[i]);
            ++change.changed;
            moved += step * step;
            change.largest = std::max(change.largest, step);
        }
    });
    if (change.changed == 0)
        return;
    change.kind = TensorChange::Kind::Moved;
    change.distance = std::sqrt(moved);
    change.relative = before > 0 ? change.distance / std::sqrt(before) : HUGE_VAL;
    if (!std::isfinite(moved))
        change.distance = change.relative = change.largest = std::nan("");
}

} // namespace

std::vector<TensorStatistics> measureTensors(const TensorSet& set, const Progress& progress)
{
    TensorScan scan(set, progress);
    std::vector<TensorStatistics> all(set.tensors().size());
    for (std::size_t tensor = 0; tensor < all.size(); ++tensor)
        all[tensor] = measureTensor(scan, tensor);
    return all;
}

Histogram histogramOf(const TensorSet& set, const std::string& name, const Progress& progress)
{
    const auto tensor = set.find(name);
    if (!tensor)
        throw InputError(msg("There is no tensor %1.", inQuotes(name)));
    TensorScan scan(set, progress);
    const TensorStatistics range = measureTensor(scan, *tensor);
    if (range.finite == 0)
        return {};
    const double width = range.most / TensorStatistics::bins - range.least / TensorStatistics::bins;
    if (width == 0)
        return {{range.least}, {static_cast<double>(range.finite)}};
    Histogram histogram{{}, std::vector<double>(TensorStatistics::bins)};
    for (std::size_t bin = 0; bin < TensorStatistics::bins; ++bin)
        histogram.middles.push_back(range.least + (static_cast<double>(bin) + 0.5) * width);
    scan.forEachBlock(*tensor, [&](std::span<const double> block, std::uint64_t) {
        for (const double value : block) {
            if (std::isfinite(value))
                ++histogram.counts[static_cast<std::size_t>(std::clamp<double>(
                    (value - range.least) / width, 0, TensorStatistics::bins - 1))];
        }
    });
    return histogram;
}

std::vector<TensorChange> compareTensors(const TensorSet& first, const TensorSet& second,
                                         const Progress& progress)
{
    using Kind = TensorChange::Kind;
    TensorScan scan(first, progress);
    std::vector<TensorChange> changes;
    for (std::size_t tensor = 0; tensor < first.tensors().size(); ++tensor) {
        const TensorInfo& info = first.tensors()[tensor];
        TensorChange& change =
            changes.emplace_back(TensorChange{info.name, Kind::Same, numberCount(info)});
        const auto partner = second.find(info.name);
        if (partner && second.tensors()[*partner].shape == info.shape &&
            numberCount(second.tensors()[*partner]) == numberCount(info))
            measureChange(scan, tensor, second, *partner, change);
        else
            change.kind = partner ? Kind::Reshaped : Kind::Removed;
    }
    for (const TensorInfo& info : second.tensors()) {
        if (!first.find(info.name))
            changes.push_back({info.name, Kind::Added, numberCount(info)});
    }
    std::ranges::stable_sort(changes, std::greater<>(), [](const TensorChange& change) {
        return std::tuple(change.kind, std::isnan(change.relative),
                          std::isnan(change.relative) ? 0 : change.relative);
    });
    return changes;
}

std::string kindName(TensorChange::Kind kind)
{
    constexpr std::array names{"same", "moved", "reshaped", "added", "removed"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace lathe
