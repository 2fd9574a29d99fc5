#include "engine/models/batched_inference.h"

#include "engine/out_of_memory.h"

#include <ATen/Parallel.h>
#include <c10/core/GradMode.h>

#include <atomic>
#include <numeric>

namespace lathe {
namespace {

/// For each input, the first one that is equal to it.
std::vector<std::size_t> firstEqualInputs(const std::vector<EncodedPair>& inputs)
{
    std::vector<std::size_t> sorted(inputs.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::vector<std::size_t> first = sorted;
    const auto content = [&](std::size_t row) {
        return std::tie(inputs[row].ids, inputs[row].firstSegment);
    };
    std::stable_sort(sorted.begin(), sorted.end(), [&](std::size_t one, std::size_t other) {
        return content(one) < content(other);
    });
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (content(sorted[i]) == content(sorted[i - 1]))
            first[sorted[i]] = first[sorted[i - 1]];
    }
    return first;
}

/// Writes the outputs of a batch to `outputs`, in passes of at most `most` inputs. That is halved
/// each time that memory runs out.
void inferBatch(const BatchedModel& model, std::span<const EncodedPair> batch,
                std::atomic<std::int64_t>& most, const at::Tensor& outputs)
{
    for (std::int64_t done = 0; done < std::ssize(batch);) {
        const std::int64_t count = std::min(most.load(), std::ssize(batch) - done);
        const auto score = [&] {
            outputs.narrow(0, done, count).copy_(model.run(batch.subspan(done, count)));
            done += count;
        };
        if (count == 1)
            score();
        else if (!fitsInMemory(score))
            most = (count + 1) / 2;
    }
}

} // namespace

at::Tensor inferInBatches(const BatchedModel& model, const std::vector<EncodedPair>& inputs,
                          const Progress& progress, const Ranks& ranks)
{
    const std::int64_t batchSize = model.batchSize;
    const std::vector<std::size_t> firstEqual = firstEqualInputs(inputs);
    std::vector<std::size_t> order;
    for (std::size_t row = 0; row < inputs.size(); ++row) {
        if (firstEqual[row] == row)
            order.push_back(row);
    }
    std::ranges::stable_sort(order, std::greater<>(),
                             [&](std::size_t row) { return inputs[row].ids.size(); });

    // The outputs stay on the device until the end, so the next batch is built while the GPU works.
    const at::Tensor inOrder = at::zeros({std::ssize(order), model.outputs}, model.device);
    std::atomic<std::size_t> nextBatch = 0;
    std::atomic<std::int64_t> most = batchSize;
    const auto inferBatches = [&](std::int64_t, std::int64_t) {
        const c10::NoGradGuard noGradients;
        for (std::size_t first = 0; (first = nextBatch++ * batchSize) < order.size();) {
            if (!ranks.takes(first / batchSize))
                continue;
            progress.throwIfStopped();
            const auto rows = std::span(order).subspan(
                first, std::min<std::size_t>(batchSize, order.size() - first));
            std::vector<EncodedPair> batch(rows.size());
            std::ranges::transform(rows, batch.begin(), [&](auto row) { return inputs[row]; });
            inferBatch(model, batch, most,
                       inOrder.narrow(0, static_cast<std::int64_t>(first), std::ssize(rows)));
        }
    };
    // On a CPU, one batch per thread needs no synchronisation and stays in that core's cache.
    const int threads = model.device.is_cpu() ? at::get_num_threads() : 1;
    const bool isPlenty = std::ssize(order) >= 8 * batchSize * threads * ranks.count();
    if (isPlenty && threads > 1)
        at::parallel_for(0, threads, 1, inferBatches);
    else
        inferBatches(0, 1);
    ranks.startAllReduce(inOrder)();
    std::vector<std::int64_t> places(inputs.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        places[order[i]] = static_cast<std::int64_t>(i);
    for (std::size_t row = 0; row < inputs.size(); ++row)
        places[row] = places[firstEqual[row]];
    at::Tensor outputs = inOrder.cpu().index_select(0, at::tensor(places));
    if (!outputs.isfinite().all().item<bool>())
        throw scoreIsNotANumber();
    return outputs;
}

} // namespace lathe
