#pragma once

#include "linkage/decisions/clustering.h"

namespace lathe {

/// The numbers by which users know clusters.
struct ClusterNumbers {
    static constexpr std::int64_t none = -1;

    std::vector<std::int64_t> ofRecord;
    std::int64_t next = 0; ///< no earlier result has used this number or a higher one
};

/// Numbers the clusters. `earlier` has the records' numbers in an earlier result, or `none`; it may
/// be empty. An earlier number goes to the cluster with most of its records, and no number is ever
/// given to another entity. New clusters are numbered in the order of their first records.
ClusterNumbers numberClusters(const Clustering& clustering, const ClusterNumbers& earlier);

} // namespace lathe
