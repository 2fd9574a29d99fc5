#include "jobs/text_classifier/labelled_texts.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/splits.h"
#include "data/tables/cells/cells.h"
#include "jobs/ancestry.h"
#include "jobs/classifier/classifier_labels.h"
#include "jobs/corrections.h"
#include "options/fingerprint.h"
#include "system/memory_limit.h"

namespace lathe {
namespace {

constexpr std::uint64_t bytesBesideAText = 220; ///< its example, keys, audit and prediction

class TextSplitLoader {
public:
    TextSplitLoader(TextClassifierJob& job, CheckReport& report, const Progress& progress)
        : m_job(job), m_report(report), m_progress(progress)
    {
    }

    LabelledTexts load()
    {
        const Message choice = blaming("data.train", [&] {
            return detectTextColumns(m_job.train, m_job.columns, true, m_progress);
        });
        if (!choice.empty())
            m_report.notes.push_back(choice);
        m_data.splits.push_back(readSplit("train", m_job.train));
        const double test = m_job.test.empty() ? m_job.testFraction : 0;
        const double validation = m_job.validation.empty() ? m_job.validationFraction : 0;
        requireRowsLeftToTrain(test, validation);
        m_data.inherited = inheritedInputs(Job::from(m_job), test + validation > 0, m_progress);
        addSplit("test", m_job.test, {test, m_job.run.seed, validation});
        addSplit("validation", m_job.validation, {validation / (1 - test), m_job.run.seed});
        m_data.classes = m_classes.value().classes().names();
        m_data.labelNames = m_classes.value().names();
        m_data.hashes["the class names"] = hashOf(joined(m_data.labelNames, "\n"));
        reportCorrections(Job::from(m_job), m_report);
        return std::move(m_data);
    }

private:
    void addSplit(const std::string& name, const Path& file, const HoldoutRequest& request)
    {
        if (file.empty() && request.fraction == 0)
            return;
        LabelledTexts::Split split =
            file.empty() ? drawSplit(name, request) : readSplit(name, file);
        m_data.splits.insert(m_data.splits.begin() + 1, std::move(split));
    }

    LabelledTexts::Split readSplit(const std::string& name, const Path& file)
    {
        return blaming("data." + name, [&] {
            const LabelSource labels{
                {}, m_job.labels.missing, correctedLabels(Job::from(m_job), name)};
            TextReader reader(file, m_job.columns, m_data.fields, labels, m_progress);
            m_data.fields = reader.fields();
            LabelledTexts::Split split{name, file, reader.layout()};
            for (TextRow row; reader.next(row);) {
                requireMemoryFor(file, reader.rows(),
                                 m_bytes += row.text.size() + bytesBesideAText);
                split.examples.push_back({.first = m_data.texts.size(),
                                          .label = row.label,
                                          .row = row.row,
                                          .line = row.line});
                m_data.texts.push_back(std::move(row.text));
            }
            m_report.addLayout(file.filename(), reader.layout());
            std::ranges::copy(reader.warnings(), std::back_inserter(m_report.warnings));
            if (!m_classes)
                m_classes.emplace(reader.labels(), file, split.examples.size(),
                                  m_job.labels.letterCase, m_job.run.rules);
            m_classes->relabel(split.examples, reader.labels(), file, m_report.warnings);
            correctExamples(split.examples, labels.corrected, m_classes->names(),
                            m_classes->classes().names().size(), Job::from(m_job), name);
            m_data.hashes["data." + name] = reader.hash();
            return split;
        });
    }

    LabelledTexts::Split drawSplit(const std::string& name, const HoldoutRequest& request)
    {
        LabelledTexts::Split& train = m_data.splits[0];
        std::vector<std::int32_t> labels(train.examples.size());
        std::ranges::transform(train.examples, labels.begin(), &LabelledExample::label);
        const Holdout holdout =
            drawHoldout({labels, m_data.keysOf(train)}, request, m_data.inherited);
        LabelledTexts::Split part{name, train.file, train.layout};
        const std::vector<LabelledExample> all = std::exchange(train.examples, {});
        for (std::size_t i = 0; i < all.size(); ++i)
            (holdout.held[i] ? part : train).examples.push_back(all[i]);
        if (part.examples.empty())
            throw m_data.inherited.empty() ? tooFewRowsFor(name, train.file)
                                           : nothingUnseen(train.file, "data." + name);
        m_report.notes.push_back(msg("The %1 split takes %2 of the %3 of %4.", splitTitle(name),
                                     part.examples.size(), countOf(std::ssize(all), "row"),
                                     train.file.filename()));
        return part;
    }

    TextClassifierJob& m_job;
    CheckReport& m_report;
    const Progress& m_progress;
    LabelledTexts m_data;
    std::optional<ClassTable> m_classes;
    std::uint64_t m_bytes = 0;
};

} // namespace

LabelledTexts LabelledTexts::read(TextClassifierJob& job, CheckReport& report,
                                  const Progress& progress)
{
    LabelledTexts data = TextSplitLoader(job, report, progress).load();
    for (const Split& split : data.splits)
        report.rows.emplace_back(split.name, split.examples.size());
    return data;
}

LabelledTexts LabelledTexts::reread(TextClassifierJob job, const Json& fingerprint,
                                    const Progress& progress)
{
    CheckReport unusedReport;
    LabelledTexts data = read(job, unusedReport, progress);
    requireSameContent(data.hashes, fingerprint);
    return data;
}

std::vector<std::uint64_t> LabelledTexts::keysOf(const Split& split) const
{
    std::vector<std::uint64_t> keys(split.examples.size());
    std::ranges::transform(split.examples, keys.begin(), [&](const LabelledExample& example) {
        return inputKey(categoryKey(texts[example.first]));
    });
    return keys;
}

std::vector<AuditedSplit> LabelledTexts::audited() const
{
    std::vector<AuditedSplit> all;
    for (const Split& split : splits) {
        AuditedSplit& audit = all.emplace_back(AuditedSplit{split.name, split.file, split.layout});
        auto example = split.examples.begin();
        for (const std::uint64_t key : keysOf(split)) {
            audit.rows.push_back({key, false, example->label, example->line});
            ++example;
        }
    }
    return all;
}

} // namespace lathe
