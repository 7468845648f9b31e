// A file that one process holds, and replaces whole or not at all.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace overfit::runs {

/// Every failure throws std::system_error. Its code is `device_or_resource_busy` if another process
/// holds the file, and `invalid_argument` if the path is not that of a regular file.
class LockedFile {
 public:
  /// The file need not exist. Checks that a new version could be written beside it.
  explicit LockedFile(const std::string& path);
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile() { abandon(); }

  [[nodiscard]] bool exists() const { return current_.is_open(); }
  [[nodiscard]] std::uint64_t size() const;
  /// Shorter if the file ends first.
  [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t length) const;

  /// A new version is written to PATH.partial, then synced and renamed.
  void begin();
  void append(std::string_view bytes);
  void commit();
  void abandon() noexcept;

 private:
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

  /// Is not open if the file is absent and `flags` do not create it.
  static Descriptor open_locked(const std::string& path, int flags);

  std::string path_;
  std::string partial_path_;
  Descriptor current_;
  /// Until the file exists, the lock on this one stands in for it.
  Descriptor partial_;
};

}  // namespace overfit::runs
