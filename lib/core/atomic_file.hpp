// Files that are either whole or as they were before.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace overfit {

/// Owns an open file.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// Every failure throws std::system_error. Its code is `device_or_resource_busy` if another process
/// holds the file, and `invalid_argument` if the path is not that of a regular file.
class AtomicFile {
 public:
  /// A held file is this process's alone, and can be read.
  enum class Lock { none, held };

  /// The file need not exist, and a link is followed. Checks that a new version could be written.
  AtomicFile(const std::string& path, Lock lock);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() { abandon(); }

  [[nodiscard]] bool exists() const { return current_.is_open(); }
  [[nodiscard]] std::uint64_t size() const;
  /// Shorter if the file ends first.
  [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t length) const;

  /// A new version is written beside the file, with its permissions, then synced and renamed.
  void begin();
  void append(std::string_view bytes);
  void commit();
  void abandon() noexcept;

 private:
  /// Is not open if the file is absent and `flags` do not create it.
  [[nodiscard]] Descriptor open_file(const std::string& path, int flags) const;

  Lock lock_;
  std::string path_;
  std::string partial_path_;
  Descriptor current_;
  /// Until the file exists, the lock on this one stands in for it.
  Descriptor partial_;
};

/// Whether it is a device, a pipe or an open file such as /dev/stdout.
[[nodiscard]] bool is_stream(const std::string& path);

/// Throws InputError, with the system's reason, if `replace_file` could not work. Changes nothing.
void check_replaceable(const std::string& path);

/// Through an AtomicFile, but a device, a pipe or an open file such as /dev/stdout is written to as
/// it is. Throws InputError, with the system's reason.
void replace_file(const std::string& path, std::string_view content);

/// In one write, so that several processes can share the file. Follows no link, and ignores
/// failure.
void try_to_append(const std::string& path, std::string_view line);

}  // namespace overfit
