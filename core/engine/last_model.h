#pragma once

#include "base/json.h"

#include <memory>

namespace lathe {

/// Keeps the model of a worker command's last request, until another is asked for or its folder
/// changes. A Model is constructed from its folder.
template <typename Model>
class LastModel {
public:
    const Model& of(const Json& request)
    {
        const Path folder = request.at("model").get<std::string>();
        std::error_code missing;
        const std::pair version(folder, std::filesystem::last_write_time(folder, missing));
        if (!m_model || version != m_version) {
            m_model.reset(); // so that two models are never in memory
            m_model = std::make_shared<const Model>(folder);
            m_version = version;
        }
        return *m_model;
    }

private:
    std::shared_ptr<const Model> m_model;
    std::pair<Path, std::filesystem::file_time_type> m_version;
};

} // namespace lathe
