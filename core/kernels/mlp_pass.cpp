#include "kernels/mlp_pass.h"

#include "base/random.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lathe {
namespace {

constexpr std::size_t rowsAtOnce = 132;
constexpr float dropoutLevels = 65536;

void clearRows(PaddedMatrix& matrix, std::size_t rows)
{
    std::fill_n(matrix.row(0), rows * matrix.stride(), 0.0F);
}

StridedMatrix firstRows(const PaddedMatrix& matrix, std::size_t rows)
{
    return {matrix.row(0), rows, matrix.columns(), matrix.stride(), 1};
}

} // namespace

MlpPass::MlpPass(const std::vector<std::size_t>& widths, double dropout)
    : m_dropoutLimit(static_cast<std::uint16_t>(std::lround(dropout * dropoutLevels))),
      m_dropoutScale(dropoutLevels / (dropoutLevels - static_cast<float>(m_dropoutLimit)))
{
    for (std::size_t i = 1; i < widths.size(); ++i) {
        const std::size_t in = widths[i - 1];
        const std::size_t out = widths[i];
        m_stages.push_back(
            {{out, in}, {in, out}, {out, in}, {1, out}, {rowsAtOnce, in}, {rowsAtOnce, out}});
    }
}

double MlpPass::run(std::span<const Layer> layers, std::span<const Row> rows)
{
    takeWeights(layers);
    double loss = 0;
    for (std::size_t first = 0; first < rows.size(); first += rowsAtOnce) {
        const auto part = rows.subspan(first, std::min(rowsAtOnce, rows.size() - first));
        forward(layers, part);
        loss += replaceLogitsByGradient(part);
        backward(part.size());
    }
    return loss;
}

void MlpPass::takeWeights(std::span<const Layer> layers)
{
    for (std::size_t i = 0; i < m_stages.size(); ++i) {
        Stage& stage = m_stages[i];
        const std::size_t ins = stage.weight.columns();
        const std::size_t outs = stage.transposed.columns();
        for (std::size_t out = 0; out < outs; ++out)
            std::copy_n(layers[i].weight + out * ins, ins, stage.weight.row(out));
        for (std::size_t in = 0; in < ins; ++in) {
            for (std::size_t out = 0; out < outs; ++out)
                stage.transposed.row(in)[out] = stage.weight.row(out)[in];
        }
        clearRows(stage.weightGradient, outs);
        clearRows(stage.biasGradient, 1);
    }
}

void MlpPass::forward(std::span<const Layer> layers, std::span<const Row> rows)
{
    for (std::size_t row = 0; row < rows.size(); ++row)
        std::copy_n(rows[row].inputs, m_stages[0].input.columns(), m_stages[0].input.row(row));
    for (std::size_t i = 0; i < m_stages.size(); ++i) {
        const bool last = i + 1 == m_stages.size();
        if (last && m_dropoutLimit > 0)
            dropOut(rows);
        PaddedMatrix& output = last ? m_stages[i].outputGradient : m_stages[i + 1].input;
        for (std::size_t row = 0; row < rows.size(); ++row)
            std::copy_n(layers[i].bias, output.columns(), output.row(row));
        addProduct(firstRows(m_stages[i].input, rows.size()), m_stages[i].transposed, output);
        if (!last)
            applyGate(output, output, rows.size(), 1);
    }
}

void MlpPass::dropOut(std::span<const Row> rows)
{
    PaddedMatrix& values = m_stages.back().input;
    const std::array factors{0.0F, m_dropoutScale};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        Random random{static_cast<std::int64_t>(rows[row].dropoutKey)};
        for (std::size_t i = 0; i < values.columns(); i += 4) { // the padding has room for four
            const std::uint64_t bits = random.next();
            for (std::size_t j = 0; j < 4; ++j)
                values.row(row)[i + j] *=
                    factors[static_cast<std::uint16_t>(bits >> 16 * j) >= m_dropoutLimit];
        }
    }
}

double MlpPass::replaceLogitsByGradient(std::span<const Row> rows)
{
    PaddedMatrix& output = m_stages.back().outputGradient;
    double loss = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Row& row = rows[i];
        const std::span values(output.row(i), output.columns());
        const float peak = std::ranges::max(values);
        const float own = values[row.label] - peak;
        float sum = 0;
        // Probabilities below exp(-40) become 0, or the backward pass would meet slow subnormals.
        for (float& value : values)
            sum += value = value - peak < -40 ? 0 : std::exp(value - peak);
        for (float& value : values)
            value *= row.weight / sum;
        values[row.label] -= row.weight;
        loss += row.weight * (std::log(sum) - own);
    }
    return loss;
}

void MlpPass::backward(std::size_t rows)
{
    constexpr float one = 1;
    for (std::size_t i = m_stages.size(); i-- > 0;) {
        Stage& stage = m_stages[i];
        const PaddedMatrix& gradient = stage.outputGradient;
        addProduct({gradient.row(0), gradient.columns(), rows, 1, gradient.stride()}, stage.input,
                   stage.weightGradient);
        addProduct({&one, 1, rows, 0, 0}, gradient, stage.biasGradient);
        if (i == 0)
            break;
        PaddedMatrix& below = m_stages[i - 1].outputGradient;
        clearRows(below, rows);
        addProduct(firstRows(gradient, rows), stage.weight, below);
        // Dropped inputs are 0 too, so one gate backpropagates through both ReLU and dropout.
        applyGate(below, stage.input, rows, i + 1 == m_stages.size() ? m_dropoutScale : 1);
    }
}

void MlpPass::addGradientsTo(std::span<const Layer> gradients) const
{
    for (std::size_t i = 0; i < m_stages.size(); ++i) {
        const Stage& stage = m_stages[i];
        const std::size_t ins = stage.weight.columns();
        for (std::size_t out = 0; out < stage.biasGradient.columns(); ++out)
            addValues(gradients[i].weight + out * ins, stage.weightGradient.row(out), ins);
        addValues(gradients[i].bias, stage.biasGradient.row(0), stage.biasGradient.columns());
    }
}

} // namespace lathe
