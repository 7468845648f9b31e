#pragma once

#include <filesystem>
#include <vector>

#include "jobs/option.hpp"

namespace overfit::jobs {

/// Adds the option `force`, if any of these writes a file.
[[nodiscard]] Options with_force(Options options, bool& force);

/// The files that a job will write, checked before it does any work.
class OutputFiles {
 public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  /// Removes the folders that it made, if the job has put nothing there.
  ~OutputFiles();

  /// Throws InputError if a file that the options write is, by any name or link, one that they read
  /// or another that is written; if it cannot be written; and without `force`, if it is the user's.
  /// Makes the folder that `folder_files` go into.
  void prepare(const Options& options, const Words& folder_files, bool force);

 private:
  /// Each comes before the one that holds it.
  std::vector<std::filesystem::path> new_folders_;
};

}  // namespace overfit::jobs
