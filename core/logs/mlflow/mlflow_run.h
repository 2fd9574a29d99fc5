#pragma once

#include "logs/metric_history.h"

namespace lathe {

// What MLflow's file store and its SQLite store have in common.

/// The tag by which the runs of a command job's program are found in a database.
inline constexpr const char* mlflowLaunchTag = "lathe.launch";
/// Longer values of a parameter or a tag are cut. MLflow itself allows 8,000 characters.
inline constexpr std::size_t longestMlflowValue = 32'000;

/// A run's parameters or tags, by name. MLflow stores each as text.
using MlflowValues = std::map<std::string, std::string>;

/// Replaces the history's parameters and labels. Text such as "0.1" or "True" gets its type back.
void describeMlflowRun(const MlflowValues& parameters, const MlflowValues& tags,
                       MetricHistory& history);

/// Adds a point, unless the run began before `since` and the point is from before then too.
void addMlflowPoint(std::string_view metric, std::int64_t step, std::int64_t milliseconds,
                    double value, double since, MetricHistory& history);

/// The files that log_image() has written for a key and a step, in a run's folder of artifacts.
std::vector<Path> mlflowImageFiles(const Path& artifacts);

/// Adds one of mlflowImageFiles() to the history. Any other file is ignored.
void addMlflowImage(const Path& file, MetricHistory& history);

} // namespace lathe
