#pragma once

#include "base/error.h"

#include <cstdint>
#include <functional>
#include <string>

namespace lathe {

/// How far a piece of long work has come.
struct ProgressUpdate {
    enum class Unit { Items, Bytes };

    Message stage; ///< such as "Downloading model.safetensors"
    std::int64_t done = 0;
    std::int64_t total = 0; ///< 0 when unknown
    Unit unit = Unit::Items;
};

/// Lets long work say how far it is, and lets its caller stop it. Either function may be empty.
struct Progress {
    std::function<void(const ProgressUpdate&)> onUpdate;
    std::function<bool()> stopRequested;

    void throwIfStopped() const
    {
        if (stopRequested && stopRequested())
            throw Cancelled();
    }

    /// Throws Cancelled when a stop was requested.
    void report(const ProgressUpdate& update) const
    {
        throwIfStopped();
        if (onUpdate)
            onUpdate(update);
    }
};

} // namespace lathe
