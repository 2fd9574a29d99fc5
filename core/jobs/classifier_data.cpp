#include "jobs/classifier_data.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "datasets/splits.h"
#include "jobs/example_files.h"
#include "tables/cells.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

constexpr double usualStepsInAGap = 10;

using FoundLabels = std::vector<ExampleReader::Label>;

class SplitLoader {
public:
    SplitLoader(ClassifierJob& job, CheckReport& report, const Progress& progress)
        : m_job(job), m_report(report), m_progress(progress)
    {
    }

    ClassifierData load()
    {
        const bool labelIsOpen = !m_job.columns.label && m_job.train.labels.empty();
        blaming("data.train", [&] {
            TableReader table(m_job.train.file, m_job.columns.hints());
            m_data.schema = detectSchema(table, m_job.columns, m_job.train.labels.empty(),
                                         m_report.warnings, m_progress);
        });
        if (labelIsOpen)
            noteDetectedLabel();
        ClassifierData::Split train = readSplit("train", m_job.train);
        if (m_job.dropDuplicates)
            dropDuplicates(train);
        const double testShare = m_job.test.file.empty() ? m_job.testFraction : 0;
        if (m_job.validation.file.empty() && testShare + m_job.validationFraction >= 1)
            throw InputError(
                "data.test_fraction and data.validation_fraction leave nothing to train on.",
                "data.test_fraction");

        const auto take = [&](const std::string& name, const ClassifierJob::Source& source,
                              double share) {
            if (source.file.empty() && !source.labels.empty())
                throw InputError("data." + name + "_labels is given without data." + name + ".",
                                 "data." + name);
            if (!source.file.empty())
                m_data.splits.insert(m_data.splits.begin(), readSplit(name, source));
            else if (share > 0)
                m_data.splits.insert(m_data.splits.begin(), holdOut(train, name, share));
        };
        take("test", m_job.test, testShare);
        take("validation", m_job.validation, m_job.validationFraction / (1 - testShare));
        m_data.splits.insert(m_data.splits.begin(), std::move(train));
        hashColumns();
        return std::move(m_data);
    }

private:
    ClassifierData::Split readSplit(const std::string& name, const ClassifierJob::Source& source)
    {
        return blaming("data." + name, [&] {
            ExampleColumns& columns = m_job.columns;
            ExampleReader reader(
                {source.file, columns.hints(), columns.ignore, true, source.labels}, m_data.schema);
            ExampleSet set = reader.read(allRows, m_progress);
            noteReading(reader, source.file, set.size(), m_report);
            if (name == "train") {
                adoptClasses(reader.labels(), source.file, set.size());
                m_trainingGroups = reader.groups();
            } else {
                warnOfSharedGroups(reader, source.file);
            }
            const std::vector<std::int32_t> indices = classIndices(reader.labels(), source.file);
            for (LabelledExample& example : set.examples)
                example.label = indices[example.label];
            if (std::optional<WindowCut>& cut = m_data.schema.windows) {
                if (!columns.maxGap && columns.time && columns.window > 0)
                    columns.maxGap = cut->maxGap = usualStepsInAGap * typicalTimeStep(set);
                set = windowsOf(set, m_data.schema, source.file, m_report);
            }
            Hasher hasher;
            set.addTo(hasher);
            m_data.hashes["data." + name] = hasher.finish();
            return ClassifierData::Split{name, source.file, reader.layout(), std::move(set)};
        });
    }

    void noteDetectedLabel()
    {
        const ExampleSchema& schema = m_data.schema;
        const std::string& name = schema.columns[schema.label.value()];
        const auto likelier = std::ranges::find_if(schema.columns, [&](const std::string& other) {
            return looseKey(name) != "label" && other != name &&
                   (looseKey(other) == "class" || looseKey(other) == "target");
        });
        if (likelier == schema.columns.end())
            m_report.notes.push_back("The label is the column " + inQuotes(name) + ".");
        else
            m_report.warnings.push_back("The label is the last column, " + inQuotes(name) +
                                        ", and not " + inQuotes(*likelier) +
                                        ". Set data.label if that is wrong.");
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
                file.filename().string() +
                " shares groups with the training file, so its figures may be too good: " +
                quotedList(shared) + ".");
    }

    void adoptClasses(const FoundLabels& labels, const Path& file, std::size_t rows)
    {
        std::vector<std::string> names(labels.size());
        std::ranges::transform(labels, names.begin(), &ExampleReader::Label::name);
        m_data.classes = Classes::fromLabels(names);
        names = m_data.labelNames = m_data.classes.names();
        const auto isFraction = [](const std::string& name) {
            return parseNumber(name) && !parseInteger(name);
        };
        if (names.size() < 2)
            throw InputError("Every row of " + file.string() + " has the label " +
                                 inQuotes(names[0]) + ". Training needs two classes or more.",
                             "data.label");
        if (names.size() > 20 &&
            (names.size() * 2 > rows || std::ranges::any_of(names, isFraction)))
            throw InputError("The labels of " + file.string() + " look like measurements or ids: " +
                                 countOf(std::ssize(names), "different value") + " in " +
                                 countOf(static_cast<std::int64_t>(rows), "row") +
                                 ". Set data.label to a column of classes.",
                             "data.label");
        std::map<std::string, std::string> spellings;
        for (const std::string& name : names) {
            if (const auto [other, added] = spellings.emplace(lowered(name), name); !added)
                m_report.warnings.push_back("The labels " + quotedList({other->second, name}) +
                                            " differ only in case, and are two classes.");
        }
    }

    std::vector<std::int32_t> classIndices(const FoundLabels& labels, const Path& file)
    {
        std::vector<std::string>& names = m_data.labelNames;
        std::vector<std::int32_t> indices;
        std::vector<std::string> strangers;
        for (const ExampleReader::Label& label : labels) {
            auto index = m_data.classes.find(label.name);
            if (!index) {
                index =
                    static_cast<std::int32_t>(std::ranges::find(names, label.name) - names.begin());
                names.resize(std::max<std::size_t>(names.size(), *index + 1), label.name);
                strangers.push_back(label.place + ": the label " + inQuotes(label.name) +
                                    " is not in the training file");
            }
            indices.push_back(*index);
        }
        if (strangers.size() == labels.size())
            throw InputError(strangers[0] + ", and nor is any other of " + file.string() +
                             ". The classes are " + quotedList(m_data.classes.names()) + ".");
        for (std::size_t i = 0; i < std::min<std::size_t>(3, strangers.size()); ++i)
            m_report.warnings.push_back(strangers[i] + ", so its rows count as mistakes.");
        return indices;
    }

    void dropDuplicates(ClassifierData::Split& split)
    {
        std::set<std::pair<std::uint64_t, std::int32_t>> seen;
        std::vector<bool> first;
        for (const LabelledExample& example : split.set.examples)
            first.push_back(seen.emplace(split.set.inputKey(example), example.label).second);
        m_report.notes.push_back("Dropped " +
                                 countOf(std::ranges::count(first, false), "duplicate") + " from " +
                                 split.file.filename().string() + ".");
        split.set = split.set.where(first, true);
    }

    ClassifierData::Split holdOut(ClassifierData::Split& train, const std::string& name,
                                  double share)
    {
        const ExampleSchema& schema = m_data.schema;
        std::vector<std::int32_t> groups(train.set.size());
        std::ranges::transform(train.set.examples, groups.begin(), &LabelledExample::group);
        const std::vector<bool> held =
            schema.group ? groupHoldout(train.set.labels(), groups, share, m_job.run.seed)
                         : stratifiedHoldout(train.set.labels(), share, m_job.run.seed);
        ClassifierData::Split part{name, train.file, train.layout, train.set.where(held, true)};
        if (part.set.size() == 0)
            throw InputError(
                train.file.string() + " has too few " + (schema.group ? "groups" : "rows") +
                    " to set some aside for " + name +
                    " and keep every class in training. Add some, or give data." + name + ".",
                "data.train");
        train.set = train.set.where(held, false);
        const bool tooMany = static_cast<double>(part.set.size()) >
                             (2 * share + 0.1) * static_cast<double>(held.size());
        (schema.group && tooMany ? m_report.warnings : m_report.notes)
            .push_back("The " + name + " split takes " + std::to_string(part.set.size()) +
                       " of the " + countOf(std::ssize(held), schema.windows ? "window" : "row") +
                       " of " + train.file.filename().string() +
                       (schema.group ? ", in whole groups." : "."));
        if (schema.windows && !schema.group)
            m_report.warnings.push_back(
                "The " + name +
                " windows lie between or overlap training windows, so their figures may be too "
                "good. Set data.group, or give data." +
                name + ".");
        return part;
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
    ClassifierData m_data;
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
    CheckReport unheard;
    ClassifierData data = read(job, unheard, progress);
    for (const auto& [name, hash] : data.hashes.items()) {
        if (hash != fingerprint.value(name, ""))
            throw InputError("The content of " + name + " has changed since the run was launched.");
    }
    return data;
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
    shape.classes = std::ssize(classes.names());
    return shape;
}

} // namespace lathe
