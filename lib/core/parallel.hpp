// The library's one way to use threads: numbered chunks, handed out on demand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "overfit/core/run_control.hpp"

namespace overfit {

/// Throws Interrupted if a stop was requested.
void check_stop(const RunControl& run);

/// Checks for a stop, then reports progress. Only for the thread that entered the library.
void report_progress(const RunControl& run, std::string_view stage, double done);

/// Hands a note to the run, and returns its line for a result's `notes`. For that thread too.
std::string tell(const RunControl& run, const Note& note);

/// How many threads `for_each_chunk` uses for this many chunks: at least 1.
[[nodiscard]] std::size_t worker_count(const RunControl& run, std::uint64_t chunks);

/// Calls work(worker, chunk) once for each chunk below `chunks`, with worker < worker_count(). One
/// worker's calls never overlap, and worker 0 is the calling thread. Stops and progress are seen
/// between chunks, so a chunk should take milliseconds or call `check_stop` itself. The first
/// exception ends the run, and is thrown here.
void for_each_chunk(const RunControl& run, std::string_view stage, std::uint64_t chunks,
                    const std::function<void(std::size_t, std::uint64_t)>& work);

}  // namespace overfit
