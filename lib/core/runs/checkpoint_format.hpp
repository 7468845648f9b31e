// The bytes of a checkpoint file. checkpoint_format.cpp specifies them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "core/atomic_file.hpp"
#include "core/runs/bytes.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::runs {

/// Where a block lies in the file.
struct Extent {
  std::uint64_t offset;
  std::uint64_t length;
};

/// The saved work of one task.
struct Section {
  /// The checksum of the task's subject.
  std::uint64_t fingerprint = 0;
  std::string method;
  Numbers layout;
  std::string state;
  /// Work that is too large to hold in memory twice.
  std::vector<Extent> blocks;
};

struct CheckpointContents {
  /// The checksum of the job's first subject.
  std::uint64_t job = 0;
  std::vector<Section> sections;
};

/// Words that can follow the file's name.
[[nodiscard]] Note damaged(std::string_view sign);

/// Throws InputError, with words that can follow the file's name.
[[nodiscard]] CheckpointContents read_contents(const AtomicFile& file);

/// Whether a file that starts with these bytes is meant as a checkpoint, even one cut short.
[[nodiscard]] bool starts_like_checkpoint(std::string_view start);

/// Writes a new version of a file. A failure is held back until `commit`, so that the ranks who
/// send the blocks need not hear of it.
class ContentsWriter {
 public:
  ContentsWriter(AtomicFile& file, std::uint64_t job);
  ContentsWriter(const ContentsWriter&) = delete;
  ContentsWriter& operator=(const ContentsWriter&) = delete;
  ~ContentsWriter() { file_.abandon(); }

  /// Without its blocks.
  void add_section(const Section& section);
  /// To the last section.
  Extent add_block(std::string_view bytes);

  [[nodiscard]] std::error_code commit();

 private:
  template <typename Step>
  void attempt(Step step);
  void append(std::string_view bytes);

  AtomicFile& file_;
  std::uint64_t size_ = 0;
  std::uint64_t checksum_ = 0;
  std::error_code failure_;
};

}  // namespace overfit::runs
