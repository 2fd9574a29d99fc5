#include "engine/training/table_adamw.h"
#include "kernels/dense.h"
#include <ATen/Parallel.h>
#include <sys/mman.h>

namespace lathe {
namespace {

/// A tensor of zeros in an anonymous mapping, which takes memory only where it is written.
at::Tensor untouchedZeros(const at::Tensor& like)
{
    const std::size_t bytes = like.nbytes();
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        throw std::bad_alloc();
    madvise(pages, bytes, MADV_NOHUGEPAGE);
    return at::from_blob(
        pages, like.sizes(), [bytes](void* own) { munmap(own, bytes); }, at::kFloat);
}

} // namespace

TableAdamW::TableAdamW(at::Tensor table)
    : m_table(std::move(table)), m_mean(untouchedZeros(m_table)), m_square(untouchedZeros(m_table))
{
}

void TableAdamW::step(const AdamStep& step)
{
    const std::int64_t rows = m_table.size(0);
    const std::int64_t embeddingSize = m_table.size(1);
    const std::vector<float> zeros(embeddingSize);
    const bool isFirst = m_hasMoments.empty();
    m_hasMoments.resize(rows);

    std::vector<const float*> gradients(rows);
    const at::Tensor used = m_table.grad().indices().contiguous();
    const at::Tensor values = m_table.grad().values().contiguous();
    for (std::int64_t i = 0; i < used.numel(); ++i)
        gradients[used.const_data_ptr<std::int64_t>()[i]] =
            values.const_data_ptr<float>() + i * embeddingSize;

    auto* weights = m_table.data_ptr<float>();
    auto* means = m_mean.data_ptr<float>();
    auto* squares = m_square.data_ptr<float>();
    at::parallel_for(0, rows, 256, [&](std::int64_t row, std::int64_t end) {
        for (; row < end; ++row) {
            const std::int64_t first = row * embeddingSize;
            if (gradients[row] != nullptr ||
                (isFirst && !(std::equal(zeros.begin(), zeros.end(), means + first) &&
                              std::equal(zeros.begin(), zeros.end(), squares + first))))
                m_hasMoments[row] = 1;
            if (m_hasMoments[row] != 0)
                RowMath::best().adam(weights + first, means + first, squares + first,
                                     gradients[row] != nullptr ? gradients[row] : zeros.data(),
                                     step, embeddingSize);
            else if (step.kept != 1)
                scaleValues(weights + first, step.kept, embeddingSize);
        }
    });
}

} // namespace lathe
