#include "support/program.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace overfit::test {
namespace {

class ScratchFolder {
 public:
  ScratchFolder() {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "overfit-test-XXXXXX";
};

}  // namespace

std::string source_path(const std::string& relative) { return OVERFIT_SOURCE_DIR "/" + relative; }

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::string scratch_path(const std::string& name) {
  static const ScratchFolder folder;
  return folder.path() + "/" + name;
}

std::string scratch_file(const std::string& name, const std::string& content) {
  std::ofstream(scratch_path(name), std::ios::binary) << content;
  return scratch_path(name);
}

Finished run_shell(const std::string& script) {
  const std::string command =
      fmt::format(R"(cd "{}" && PATH="{}:$PATH" bash -o pipefail "{}" </dev/null >"{}" 2>"{}")",
                  OVERFIT_SOURCE_DIR, std::filesystem::path(OVERFIT_PROGRAM).parent_path().string(),
                  scratch_file("script", script), scratch_path("stdout"), scratch_path("stderr"));
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(scratch_path("stdout")),
          read_file(scratch_path("stderr"))};
}

void expect_refusal(const std::string& script, const std::string& naming) {
  SCOPED_TRACE(script);
  const Finished run = run_shell(script);
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.out, "");
  const std::string last_line = run.err.substr(run.err.rfind('\n', run.err.size() - 2) + 1);
  EXPECT_THAT(last_line, testing::HasSubstr(naming));
}

}  // namespace overfit::test
