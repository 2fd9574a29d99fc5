#include "jobs/classifier/classifier_data.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/cells.h"
#include "jobs/ancestry.h"
#include "jobs/classifier/classifier_labels.h"
#include "jobs/classifier/classifier_model.h"
#include "jobs/classifier/classifier_splits.h"
#include "jobs/classifier/example_files.h"
#include "jobs/corrections.h"
#include "options/fingerprint.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

constexpr double usualStepsInAGap = 10;

class SplitLoader {
public:
    SplitLoader(ClassifierJob& job, CheckReport& report, const Progress& progress)
        : m_job(job), m_report(report), m_progress(progress),
          m_usesCurrentRules(job.run.rules == DataRules::Current)
    {
    }

    ClassifierData load()
    {
        blaming("data.train", [&] { detectColumns(); });
        ClassifierData::Split train = readSplit("train", m_job.train);
        if (m_job.dropDuplicates)
            dropDuplicates(train);
        const double testFraction = m_job.test.file.empty() ? m_job.testFraction : 0;
        const double validationFraction =
            m_job.validation.file.empty() ? m_job.validationFraction : 0;
        requireRowsLeftToTrain(testFraction, validationFraction);

        m_data.inherited =
            inheritedInputs(Job::from(m_job), testFraction + validationFraction > 0, m_progress);
        SplitDrawer drawer(m_job, m_data.schema, train, m_data.inherited, m_report);
        const auto take = [&](const std::string& name, const ClassifierJob::Source& source,
                              double fraction, double laterFraction) {
            if (source.file.empty() && !source.labels.empty())
                throw InputError(msg("data.%1_labels is given without data.%2.", name, name),
                                 "data." + name);
            if (!source.file.empty())
                m_data.splits.insert(m_data.splits.begin(), readSplit(name, source));
            else if (fraction > 0)
                m_data.splits.insert(m_data.splits.begin(),
                                     drawer.draw(name, fraction, laterFraction));
        };
        take("test", m_job.test, testFraction, validationFraction);
        take("validation", m_job.validation, validationFraction / (1 - testFraction), 0);
        m_data.splits.insert(m_data.splits.begin(), std::move(train));
        m_data.classes = m_classes.value().classes();
        m_data.labelNames = m_classes.value().names();
        hashColumns();
        reportCorrections(Job::from(m_job), m_report);
        return std::move(m_data);
    }

private:
    void detectColumns()
    {
        const bool labelIsOpen = !m_job.columns.label && m_job.train.labels.empty();
        TableReader table(m_job.train.file, m_job.columns.hints(), m_progress);
        for (const ColumnRef& column : m_job.columns.ignore) {
            const auto* name = std::get_if<std::string>(&column);
            if (m_usesCurrentRules && name != nullptr && !table.findColumn(*name) &&
                !otherSplitHas(*name))
                throw noColumnToIgnore(*name, table.path(), table.layout().columns);
        }
        m_data.schema = detectSchema(
            table, m_job.columns,
            {m_job.train.labels, m_job.labels.missing, correctedLabels(Job::from(m_job), "train")},
            m_report.warnings, m_progress);
        if (const auto label = m_data.schema.label; label && labelIsOpen)
            m_report.notes.push_back(
                msg("The label is the column %1.", inQuotes(m_data.schema.columns[*label])));
    }

    bool otherSplitHas(const std::string& column) const
    {
        return std::ranges::any_of(
            std::array{&m_job.validation.file, &m_job.test.file}, [&](const Path* file) {
                return !file->empty() &&
                       TableReader(*file, m_job.columns.hints(), m_progress).findColumn(column);
            });
    }

    ClassifierData::Split readSplit(const std::string& name, const ClassifierJob::Source& source)
    {
        return blaming("data." + name, [&] {
            ExampleColumns& columns = m_job.columns;
            const auto corrected = correctedLabels(Job::from(m_job), name);
            LabelSource labels{source.labels, m_job.labels.missing};
            if (!m_data.schema.windows) // a window is corrected as a whole, once it is cut
                labels.corrected = corrected;
            ExampleReader reader({source.file, columns.hints(), columns.ignore, labels},
                                 m_data.schema);
            ExampleSet set = reader.read(allRows, m_progress);
            noteReading(reader, source.file, set.size(), m_report);
            if (name == "train") {
                m_classes.emplace(reader.labels(), source.file, set.size(), m_job.labels.letterCase,
                                  m_job.run.rules);
                m_trainingGroups = reader.groups();
                if (m_usesCurrentRules) {
                    m_data.schema = reader.spelledSchema();
                    askAboutSources(set);
                }
            } else {
                warnOfSharedGroups(reader, source.file);
            }
            m_classes.value().relabel(set.examples, reader.labels(), source.file,
                                      m_report.warnings);
            if (std::optional<WindowCut>& cut = m_data.schema.windows) {
                if (!columns.maxGap && columns.time && columns.window > 0)
                    columns.maxGap = cut->maxGap = usualStepsInAGap * typicalTimeStep(set);
                set = windowsOf(set, m_data.schema, source.file, m_job.run.rules, m_report);
            }
            correctExamples(set.examples, corrected, m_classes.value().names(),
                            m_classes.value().classes().names().size(), Job::from(m_job), name);
            Hasher hasher;
            set.addTo(hasher);
            m_data.hashes["data." + name] = hasher.finish();
            return ClassifierData::Split{name, source.file, reader.layout(), std::move(set)};
        });
    }

    /// Asks for data.group when timestamps repeat and a column tells the sources apart. Without a
    /// group, a window would mix the rows of sources that were logged at the same time.
    void askAboutSources(const ExampleSet& rows) const
    {
        if (!m_data.schema.time || m_data.schema.group || rows.width < 2)
            return;
        std::vector<std::string> choices;
        for (const std::size_t channel : channelsOfSources(rows))
            choices.push_back(columnChoice(m_job.columns.select[channel]));
        if (!choices.empty())
            throw InputError(
                msg("%1 has %2 with the time of another, so they seem to come from several "
                    "sources. Set data.group to the column that tells those apart.",
                    m_job.train.file, countOf(repeatedTimes(rows), "row")),
                "data.group", choices);
    }

    void warnOfSharedGroups(const ExampleReader& reader, const Path& file)
    {
        std::vector<std::string> shared;
        for (const auto& [name, id] : reader.groups()) {
            if (m_trainingGroups.contains(name))
                shared.push_back(name);
        }
        std::ranges::sort(shared);
        if (!shared.empty())
            m_report.warnings.push_back(
                msg("%1 shares groups with the training file, so its metrics may be too good: %2.",
                    file.filename(), quotedList(shared)));
    }

    void dropDuplicates(ClassifierData::Split& split)
    {
        std::set<std::pair<std::uint64_t, std::int32_t>> seen;
        std::vector<bool> first;
        for (const LabelledExample& example : split.set.examples)
            first.push_back(seen.emplace(split.set.inputKey(example), example.label).second);
        m_report.notes.push_back(msg("Dropped %1 from %2.",
                                     countOf(std::ranges::count(first, false), "duplicate"),
                                     split.file.filename()));
        split.set = split.set.where(first, true);
    }

    void hashColumns()
    {
        Hasher hasher;
        for (const InputColumn& input : m_data.schema.inputs)
            hasher.addField(looseKey(m_data.schema.columns[input.position]))
                .addField(joined(input.categories, "\n"));
        m_data.hashes["the column names"] = hasher.finish();
        m_data.hashes["the class names"] = hashOf(joined(m_data.labelNames, "\n"));
    }

    ClassifierJob& m_job;
    CheckReport& m_report;
    const Progress& m_progress;
    bool m_usesCurrentRules;
    ClassifierData m_data;
    std::optional<ClassTable> m_classes;
    std::unordered_map<std::string, std::int32_t> m_trainingGroups;
};

} // namespace

ClassifierData ClassifierData::read(ClassifierJob& job, CheckReport& report,
                                    const Progress& progress)
{
    ClassifierData data = SplitLoader(job, report, progress).load();
    for (const Split& split : data.splits)
        report.rows.emplace_back(split.name, split.set.size());
    return data;
}

ClassifierData ClassifierData::reread(ClassifierJob job, const Json& fingerprint,
                                      const Progress& progress)
{
    CheckReport unusedReport;
    ClassifierData data = read(job, unusedReport, progress);
    requireSameContent(data.hashes, fingerprint);
    return data;
}

std::vector<std::uint64_t> ClassifierData::trainingKeys() const
{
    std::vector<std::uint64_t> keys = train().inputKeys();
    keys.insert(keys.end(), train().frameKeys.begin(), train().frameKeys.end());
    return keys;
}

std::vector<AuditedSplit> ClassifierData::audited() const
{
    std::vector<AuditedSplit> all;
    for (const Split& split : splits) {
        AuditedSplit& audit = all.emplace_back(AuditedSplit{split.name, split.file, split.layout});
        for (const LabelledExample& example : split.set.examples)
            audit.rows.push_back({split.set.inputKey(example), false, example.label, example.line});
    }
    return all;
}

Features ClassifierData::unfittedFeatures(const ClassifierJob& job) const
{
    const bool wanted = job.network.readsSequences();
    return {job.scaling, wanted && !schema.hasSequences(), !wanted && schema.hasSequences(),
            static_cast<std::size_t>(job.bins.value_or(0)),
            job.shapes == "yes" && schema.hasSequences()};
}

NetworkShape ClassifierData::shapeFor(const ClassifierJob& job) const
{
    NetworkShape shape = job.network;
    shape.inputs = static_cast<std::int64_t>(unfittedFeatures(job).width(schema));
    shape.isPlainCnn = job.training.startFrom.empty()
                           ? job.run.rules == DataRules::Version1
                           : !ClassifierModel::hasStem(job.training.startFrom);
    shape.classes = std::ssize(classes.names());
    return shape;
}

} // namespace lathe
