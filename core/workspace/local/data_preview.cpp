#include "workspace/local/data_preview.h"

namespace lathe {

DataPreview previewData(const Job& job)
{
    if (job.type().dataForm == nullptr)
        return {};
    const DataForm form = job.type().dataForm(job);
    const Path file =
        form.file.empty() ? Path(job.value(job.type().mainFile).get<std::string>()) : form.file;
    DataPreview preview{previewTable(file, form.hints, previewRows), form.roles};
    if (form.second) {
        preview.secondTable = previewTable(form.second->file, form.second->hints, previewRows);
        preview.secondKey = form.second->key;
    }
    return preview;
}

} // namespace lathe
