// Runs the command line as a user would.
#pragma once

#include <string>

namespace overfit::test {

struct Finished {
  int status;
  std::string out;
  std::string err;
};

/// A path in the source tree, such as "tools/examples/iris.csv".
std::string source_path(const std::string& relative);

std::string read_file(const std::string& path);

/// A path in a folder that is removed when the test program ends.
std::string scratch_path(const std::string& name);

/// Writes a file at scratch_path(name), and returns that path.
std::string scratch_file(const std::string& name, const std::string& content);

/// Runs a bash script from the top of the source tree, with the built `overfit` first on PATH.
Finished run_shell(const std::string& script);

/// Expects exit status 2, no output, and a last line on standard error that holds `naming`.
void expect_refusal(const std::string& script, const std::string& naming);

}  // namespace overfit::test
