#include "engine/layers/packed_batch.h"

#include "engine/device_copy.h"

namespace lathe {
namespace {

std::vector<std::int64_t> lengthsOf(std::span<const EncodedPair> pairs)
{
    std::vector<std::int64_t> lengths(pairs.size());
    std::ranges::transform(pairs, lengths.begin(),
                           [](const EncodedPair& pair) { return std::ssize(pair.ids); });
    return lengths;
}

} // namespace

SequenceLayout::SequenceLayout(const std::vector<std::int64_t>& lengths, at::Device device)
{
    std::vector<std::int32_t> starts{0};
    for (const std::int64_t length : lengths) {
        if (groups.empty() || groups.back().length != length)
            groups.push_back({0, length});
        ++groups.back().count;
        longest = std::max(longest, length);
        starts.push_back(starts.back() + static_cast<std::int32_t>(length));
    }
    bounds = sendTo(device, at::tensor(starts));
    tokens = starts.back();
}

at::Tensor SequenceLayout::sequenceOfEachToken() const
{
    return at::searchsorted(bounds, at::arange(tokens, bounds.options()), false, true) - 1;
}

at::Tensor SequenceLayout::placeOfEachToken() const
{
    const at::Tensor sequence = sequenceOfEachToken();
    return at::arange(tokens, sequence.options()) - bounds.index_select(0, sequence);
}

at::Tensor SequenceLayout::firstRows(const at::Tensor& rows) const
{
    return rows.index_select(0, bounds.slice(0, 0, -1));
}

at::Tensor SequenceLayout::reducedRows(const at::Tensor& rows, const char* reduction) const
{
    return at::segment_reduce(rows, reduction, {}, {}, bounds, 0, true);
}

PackedBatch::PackedBatch(std::span<const EncodedPair> pairs, const EncoderConfig& config,
                         at::Device device)
    : layout(lengthsOf(pairs), device)
{
    std::vector<std::int64_t> columns;
    for (const EncodedPair& pair : pairs) {
        std::int64_t next = config.firstPosition();
        for (std::size_t i = 0; i < pair.ids.size(); ++i) {
            // A padding token may take no position, even one that the text itself spells out.
            const bool skipped =
                config.embeddings.positionsFollowPadding && pair.ids[i] == config.padding;
            const bool second = i >= pair.firstSegment && config.segments > 1;
            columns.insert(columns.end(),
                           {pair.ids[i], skipped ? config.padding : next++, second ? 1 : 0});
        }
    }
    const at::Tensor all = sendTo(device, at::tensor(columns).view({-1, 3}).t().contiguous());
    ids = all[0];
    positions = all[1];
    segments = all[2];
}

} // namespace lathe
