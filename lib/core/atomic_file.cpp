#include "core/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_path(const std::string& path, int reason) {
  throw InputError(fmt::format("{}: cannot be written: {}", printable(path),
                               std::generic_category().message(reason)));
}

bool is_device_or_pipe(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

fs::path followed(const std::string& path) {
  std::error_code failure;
  fs::path target = fs::weakly_canonical(fs::absolute(path, failure), failure);
  if (failure) refuse_path(path, failure.value());
  return target;
}

/// Writes and closes. Returns 0 or the reason of the failure.
int write_whole(int file, std::string_view content, bool sync) {
  int reason = 0;
  while (!content.empty() && reason == 0) {
    const ssize_t written = write(file, content.data(), content.size());
    if (written >= 0) content.remove_prefix(written);
    if (written < 0 && errno != EINTR) reason = errno;
  }
  if (reason == 0 && sync && fsync(file) != 0) reason = errno;
  if (close(file) != 0 && reason == 0) reason = errno;
  return reason;
}

}  // namespace

void check_replaceable(const std::string& path) {
  if (path.empty()) throw InputError("the name of a file to write is empty");
  std::error_code ignored;
  if (fs::is_directory(path, ignored) || path.ends_with('/')) refuse_path(path, EISDIR);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse_path(path, errno);
  if (is_device_or_pipe(path)) return;
  // Permissions do not tell the whole story, so try.
  std::string trial = followed(path).string() + ".XXXXXX";
  const int file = mkstemp(trial.data());
  if (file < 0) refuse_path(path, errno);
  close(file);
  unlink(trial.c_str());
}

void replace_file(const std::string& path, std::string_view content) {
  check_replaceable(path);
  if (is_device_or_pipe(path)) {
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (const int reason = file < 0 ? errno : write_whole(file, content, false)) {
      refuse_path(path, reason);
    }
    return;
  }
  const fs::path target = followed(path);
  const std::string temporary = fmt::format("{}.{}.tmp", target.string(), getpid());
  unlink(temporary.c_str());
  const int file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) refuse_path(path, errno);
  int reason = write_whole(file, content, true);
  if (reason == 0 && rename(temporary.c_str(), target.c_str()) != 0) reason = errno;
  if (reason != 0) {
    unlink(temporary.c_str());
    refuse_path(path, reason);
  }
}

}  // namespace overfit
