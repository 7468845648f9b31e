#include "core/runs/locked_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <system_error>
#include <thread>

namespace overfit::runs {
namespace {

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

}  // namespace

LockedFile::Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

LockedFile::Descriptor LockedFile::open_locked(const std::string& path, int flags) {
  // A run that was just killed holds its lock until the system has freed its memory.
  for (int attempt = 0; attempt < 25; ++attempt) {
    Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK | flags, 0666));
    if (!file.is_open() && errno == ENOENT && (flags & O_CREAT) == 0) return file;
    if (!file.is_open()) throw_system_error(errno);
    const struct stat opened = status_of(file.number());
    if (!S_ISREG(opened.st_mode)) throw_system_error(EINVAL);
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

LockedFile::LockedFile(const std::string& path)
    : path_(std::filesystem::weakly_canonical(std::filesystem::absolute(path))),
      partial_path_(path_ + ".partial"),
      current_(open_locked(path_, 0)) {
  begin();
  try {
    // Another run may have made the file while this one waited for the partial one.
    if (!exists()) current_ = open_locked(path_, 0);
  } catch (...) {
    abandon();
    throw;
  }
  if (exists()) abandon();
}

std::uint64_t LockedFile::size() const { return status_of(current_.number()).st_size; }

std::string LockedFile::read(std::uint64_t offset, std::uint64_t length) const {
  std::string bytes(length, '\0');
  for (std::size_t filled = 0; filled < bytes.size();) {
    const auto got = checked_call(
        [&] { return pread(current_.number(), &bytes[filled], length - filled, offset + filled); });
    if (got == 0) bytes.resize(filled);
    filled += got;
  }
  return bytes;
}

void LockedFile::begin() {
  if (!partial_.is_open()) partial_ = open_locked(partial_path_, O_CREAT | O_NOFOLLOW | O_APPEND);
  checked_call([&] { return ftruncate(partial_.number(), 0); });
}

void LockedFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        checked_call([&] { return write(partial_.number(), bytes.data(), bytes.size()); }));
  }
}

void LockedFile::commit() {
  if (exists()) fchmod(partial_.number(), status_of(current_.number()).st_mode);
  checked_call([&] { return fsync(partial_.number()); });
  checked_call([&] { return rename(partial_path_.c_str(), path_.c_str()); });
  current_ = std::move(partial_);
  // Where a folder cannot be synced, a power cut leaves the old version, which is whole too.
  const Descriptor folder(
      open(std::filesystem::path(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder.is_open()) fsync(folder.number());
}

void LockedFile::abandon() noexcept {
  if (partial_.is_open()) unlink(partial_path_.c_str());
  partial_ = Descriptor();
}

}  // namespace overfit::runs
