#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>

namespace lathe {

/// Keeps the few values that were last used, such as a tokenizer or a run's predictions, so that
/// the next page or keystroke does not read them again. Threads may share it.
class RecentValues {
public:
    /// Calls `load`, and keeps what it returns in place of any earlier value with that key.
    template <typename Load, typename Value = std::invoke_result_t<Load>>
    std::shared_ptr<const Value> reload(const std::string& key, Load load)
    {
        auto value = std::make_shared<const Value>(load());
        keep({typeid(Value), key, value});
        return value;
    }

    /// Calls `load` only if no value of its type is kept under that key.
    template <typename Load, typename Value = std::invoke_result_t<Load>>
    std::shared_ptr<const Value> get(const std::string& key, Load load)
    {
        const auto kept = std::static_pointer_cast<const Value>(find(typeid(Value), key));
        return kept ? kept : reload(key, load);
    }

private:
    struct Entry {
        std::type_index type;
        std::string key;
        std::shared_ptr<const void> value;
    };

    void keep(Entry entry);
    std::shared_ptr<const void> find(std::type_index type, const std::string& key);

    std::mutex m_mutex;
    std::deque<Entry> m_entries; ///< the last used first
};

} // namespace lathe
