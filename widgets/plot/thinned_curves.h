#pragma once

#include "widgets/common/background.h"
#include "widgets/plot/plot_data.h"
#include "workspace/api/curve_questions.h"

#include <QTimer>

#include <map>

namespace lathe {

class Workspace;

/// Where to ask for a curve that is too long to fetch whole.
struct CurveOrigin {
    std::shared_ptr<Workspace> workspace;
    std::vector<std::string> runs;          ///< several for a mean with a band
    std::vector<std::uint64_t> logVersions; ///< the curve is asked for again when they change
};

/// Keeps thinned curves up to date with their logs and their views. Each workspace is asked by
/// itself, so one that does not answer holds up no other.
class ThinnedCurves : public QObject {
    Q_OBJECT

public:
    struct Wanted {
        CurveOrigin origin;
        CurveView view;
    };
    struct Held {
        Wanted wanted; ///< what it was fetched for
        ThinnedCurve points;
        std::uint64_t hash = 0; ///< of `points`
        Curve curve;            ///< without a name, a colour and a mapping to the axis
    };

    /// Fetches those of the curves that are missing or out of date, and forgets all others.
    void want(const std::vector<Wanted>& curves);
    /// The curve as it last arrived, perhaps for an earlier zoom or smoothing. Null until then.
    const Held* find(const Wanted& wanted) const;
    /// Why the last request failed; empty if it did not.
    QString problem() const;

signals:
    /// Curves have arrived, or problem() has changed.
    void changed();

private:
    using Key = std::tuple<std::vector<std::string>, std::string, bool>;
    using HeldCurves = std::vector<std::shared_ptr<const Held>>;
    /// One workspace's part.
    struct Supply {
        std::vector<Wanted> wanted;
        std::map<Key, std::shared_ptr<const Held>> held;
        Key firstAsked; ///< of the request that is under way
        Background fetching;
        QString problem;
        QTimer pause; ///< runs after a failure
    };

    static Key keyOf(const Wanted& wanted);
    Supply& supplyOf(const Workspace* workspace);
    void fetch(Supply& supply);

    std::map<const Workspace*, Supply> m_supplies;
};

} // namespace lathe
