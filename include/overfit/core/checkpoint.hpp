#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "overfit/core/run_control.hpp"
#include "overfit/exact/note.hpp"

namespace overfit {

struct CheckpointOptions {
  /// The time from the end of one write to the next; from 1 ms to a year. If absent it is a minute,
  /// or 50 times as long as the last write took if that is more.
  std::optional<std::chrono::milliseconds> interval;
  /// Is told, on the thread that made the call, that saved work is used, that a stopped
  /// run was saved, or that a write failed and the run goes on. If this is empty, a failed write
  /// throws Error instead. The last good file stays whole in either case.
  std::function<void(const Note&)> note;
  /// Replaces a file that is no checkpoint. A damaged one, or another job's, is still refused.
  bool force = false;
};

/// A checkpoint for `RunControl::checkpoint`, which holds the file's saved work if the file exists.
/// It serves one job, which is a sequence of calls, one at a time. The first count names the job,
/// and throws InputError if the file is another job's. The file is locked until the last copy of
/// the pointer is gone, and is never removed.
///
/// Reads the file once. Throws InputError, and leaves the file as it is, if it is damaged, of a
/// newer format, in use, or cannot be written.
[[nodiscard]] std::shared_ptr<Checkpoint> open_checkpoint(const std::string& path,
                                                          const CheckpointOptions& options = {});

}  // namespace overfit
