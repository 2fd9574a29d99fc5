#pragma once

#include "data/datasets/classification/example_set.h"
#include "data/datasets/classification/label_reader.h"
#include "data/datasets/labels.h"

namespace lathe {

/// Turns the labels of a classifier's files into classes.
class ClassTable {
public:
    using Labels = std::vector<LabelReader::Label>;

    /// Builds the classes from the training file's labels. `labelCase` is data.label_case. Throws
    /// InputError for a single class, or for labels that look like measurements or ids.
    ClassTable(const Labels& labels, const Path& file, std::size_t rows,
               const std::string& labelCase, DataRules rules);

    const Classes& classes() const { return m_classes; }
    /// The classes, then the labels that training does not have.
    const std::vector<std::string>& names() const { return m_names; }

    /// Turns each example's label from an index into `labels` to one into names(). Throws
    /// InputError when training lacks the labels of most rows.
    void relabel(std::vector<LabelledExample>& examples, const Labels& labels, const Path& file,
                 std::vector<Message>& warnings);

private:
    std::string keyOf(const std::string& label) const;

    bool m_keepsCase;
    DataRules m_rules;
    Classes m_classes;
    std::vector<std::string> m_names;
    std::map<std::string, std::int32_t> m_indices; ///< into m_names, by keyOf()
};

} // namespace lathe
