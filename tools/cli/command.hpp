// A command as data. Only parse.cpp knows CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/console.hpp"

namespace overfit::cli {

enum ExitStatus { exit_done = 0, exit_unexpected = 1, exit_refused = 2, exit_interrupted = 130 };

struct Option {
  /// "--train", or "MATRIX" for a positional argument.
  std::string name;
  /// What the help calls its value, such as "N". Empty for a flag or a positional argument.
  std::string value;
  std::string help;
  bool required = false;
  /// A positional argument that takes all the remaining words.
  bool many = false;
};

using Options = std::vector<Option>;

[[nodiscard]] inline Options operator+(Options options, const Options& more) {
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

struct Command {
  std::string name;
  std::string summary;
  /// Command lines for the help, a line each.
  std::string example;
  Options options;
  /// Empty for a command that only groups others.
  std::function<ExitStatus(const Arguments&, Console&)> run;
  std::vector<Command> subcommands;
};

/// Each file in commands/ adds its command to the program by defining one of these.
struct Registration {
  explicit Registration(Command (*command)());
};

/// Runs the command that the words name, or prints the help or the version that they ask for.
/// Throws InputError for bad usage.
[[nodiscard]] ExitStatus parse_and_run(int argc, char** argv, Console& console);

}  // namespace overfit::cli
