#include "core/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <thread>

#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_system_error(int code) {
  throw std::system_error(code, std::generic_category());
}

/// Makes a system call, again if a signal cuts it short.
template <typename Call>
auto checked_call(Call call) {
  for (;;) {
    if (const auto result = call(); result >= 0) return result;
    if (errno != EINTR) throw_system_error(errno);
  }
}

struct stat status_of(int descriptor) {
  struct stat status {};
  checked_call([&] { return fstat(descriptor, &status); });
  return status;
}

void write_whole(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        checked_call([&] { return write(descriptor, bytes.data(), bytes.size()); }));
  }
}

[[noreturn]] void refuse_path(const std::string& path, const std::system_error& error) {
  throw InputError(
      fmt::format("{}: cannot be written: {}", printable(path), error.code().message()));
}

/// The number of the process's own open file that a path such as /dev/stdout leads to, or -1.
int descriptor_named(fs::path path) {
  constexpr int most_links = 40;
  std::error_code failure;
  for (int links = 0; links < most_links && !failure; ++links) {
    if (fs::equivalent(path.parent_path(), "/dev/fd", failure) && fs::exists(path, failure)) {
      return std::atoi(path.filename().c_str());
    }
    path = path.parent_path() / fs::read_symlink(path, failure);
  }
  return -1;
}

/// A file that the shell opened is shared, and keeps its position or goes on appending.
Descriptor open_stream(const std::string& path) {
  return Descriptor(checked_call([&] {
    return fs::is_other(path) ? open(path.c_str(), O_WRONLY | O_CLOEXEC)
                              : fcntl(descriptor_named(path), F_DUPFD_CLOEXEC, 0);
  }));
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

Descriptor AtomicFile::open_file(const std::string& path, int flags) const {
  flags |= O_CLOEXEC | O_NONBLOCK | (lock_ == Lock::held ? O_RDWR : O_WRONLY);
  // A run that was just killed holds its lock until the system has freed its memory.
  for (int attempt = 0; attempt < 25; ++attempt) {
    Descriptor file(open(path.c_str(), flags, 0666));
    if (!file.is_open() && errno == ENOENT && (flags & O_CREAT) == 0) return file;
    if (!file.is_open()) throw_system_error(errno);
    const struct stat opened = status_of(file.number());
    if (!S_ISREG(opened.st_mode)) throw_system_error(EINVAL);
    if (lock_ == Lock::none) return file;
    // Any other failure is a file system without locks, as on some clusters.
    const bool held = flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // The holder may have renamed a new version over the one that was opened.
    if (struct stat named{}; !held && stat(path.c_str(), &named) == 0 &&
                             named.st_ino == opened.st_ino && named.st_dev == opened.st_dev) {
      return file;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw_system_error(EBUSY);
}

AtomicFile::AtomicFile(const std::string& path, Lock lock)
    : lock_(lock),
      path_(fs::weakly_canonical(fs::absolute(path))),
      partial_path_(path_ + (lock == Lock::held ? ".partial" : fmt::format(".{}.tmp", getpid()))),
      current_(open_file(path_, 0)) {
  begin();
  try {
    // Another run may have made the file while this one waited for the partial one.
    if (!exists()) current_ = open_file(path_, 0);
  } catch (...) {
    abandon();
    throw;
  }
  if (exists()) abandon();
}

std::uint64_t AtomicFile::size() const { return status_of(current_.number()).st_size; }

std::string AtomicFile::read(std::uint64_t offset, std::uint64_t length) const {
  std::string bytes(length, '\0');
  for (std::size_t filled = 0; filled < bytes.size();) {
    const auto got = checked_call(
        [&] { return pread(current_.number(), &bytes[filled], length - filled, offset + filled); });
    if (got == 0) bytes.resize(filled);
    filled += got;
  }
  return bytes;
}

void AtomicFile::begin() {
  if (!partial_.is_open()) {
    // Without a lock, what has that name is a leftover, and may be another user's.
    if (lock_ == Lock::none) unlink(partial_path_.c_str());
    partial_ =
        open_file(partial_path_, O_CREAT | O_APPEND | (lock_ == Lock::none ? O_EXCL : O_NOFOLLOW));
  }
  checked_call([&] { return ftruncate(partial_.number(), 0); });
  if (!exists()) return;
  // Before the first byte, so that a private file is never open to others. If the group cannot be
  // kept, the new one must not inherit its rights.
  const struct stat old = status_of(current_.number());
  const bool same_group = fchown(partial_.number(), old.st_uid, old.st_gid) == 0 ||
                          fchown(partial_.number(), -1, old.st_gid) == 0;
  fchmod(partial_.number(), old.st_mode & (same_group ? 0777 : 0707));
}

void AtomicFile::append(std::string_view bytes) { write_whole(partial_.number(), bytes); }

void AtomicFile::commit() {
  checked_call([&] { return fsync(partial_.number()); });
  checked_call([&] { return rename(partial_path_.c_str(), path_.c_str()); });
  current_ = std::move(partial_);
  // Where a folder cannot be synced, a power cut leaves the old version, which is whole too.
  const Descriptor folder(open(fs::path(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder.is_open()) fsync(folder.number());
}

void AtomicFile::abandon() noexcept {
  if (partial_.is_open()) unlink(partial_path_.c_str());
  partial_ = Descriptor();
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) ||
         (fs::is_regular_file(path, ignored) && descriptor_named(path) >= 0);
}

void check_replaceable(const std::string& path) try {
  if (path.empty()) throw InputError("the name of a file to write is empty");
  if (path.ends_with('/')) throw_system_error(EISDIR);
  if (is_stream(path)) {
    checked_call([&] { return access(path.c_str(), W_OK); });
  } else {
    const AtomicFile trial(path, AtomicFile::Lock::none);
  }
} catch (const std::system_error& error) {
  refuse_path(path, error);
}

void replace_file(const std::string& path, std::string_view content) try {
  check_replaceable(path);
  if (is_stream(path)) return write_whole(open_stream(path).number(), content);
  AtomicFile file(path, AtomicFile::Lock::none);
  file.begin();
  file.append(content);
  file.commit();
} catch (const std::system_error& error) {
  refuse_path(path, error);
}

void try_to_append(const std::string& path, std::string_view line) {
  const Descriptor file(open(
      path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666));
  [[maybe_unused]] const auto written = write(file.number(), line.data(), line.size());
}

}  // namespace overfit
