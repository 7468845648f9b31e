// A count and its tally as bytes, for checkpoints and for other ranks.
#pragma once

#include <string>
#include <string_view>

#include "core/runs/task.hpp"
#include "counting/engine.hpp"

namespace overfit {

/// The matrix without its names, the split and the ranking; then `sampling`, which an exact count
/// lacks. Checkpoints hold its checksum, so these bytes must never change.
[[nodiscard]] std::string count_subject(const CountProblem& problem,
                                        std::string_view sampling = {});

[[nodiscard]] std::string sampling_bytes(const SamplingOptions& sampling);
[[nodiscard]] SamplingOptions read_sampling(runs::ByteReader& in);

/// Reads a subject up to its sampling.
[[nodiscard]] CountProblem read_count_problem(runs::ByteReader& in);

/// A task with a settled layout, which is `layout` unless the task is resumed or is another rank's.
[[nodiscard]] runs::Task count_task(const CountProblem& problem, const RunControl& run,
                                    std::string method, runs::Numbers layout,
                                    std::string_view sampling = {});

void write_tally(runs::ByteWriter& out, const Tally& tally);
/// Adds a written tally to `tally`.
void add_tally(runs::ByteReader& in, Tally& tally);

}  // namespace overfit
