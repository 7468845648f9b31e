#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <sstream>

#include "cli/command.hpp"
#include "exact/quote.hpp"
#include "io/write/paragraph.hpp"
#include "overfit/core/version.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::cli {
namespace {

std::vector<Command>& registered_commands() {
  static std::vector<Command> commands;
  return commands;
}

std::string example_footer(const std::string& example) {
  std::string footer = "Example:\n  ";
  for (const char c : example) footer += c == '\n' ? "\n  " : std::string(1, c);
  return footer;
}

/// CLI11 indents the lines of a description, and does not break them.
std::string wrapped_help(const std::string& help) {
  std::ostringstream lines;
  write_paragraph(lines, help, 50);
  return std::string(lines.view().substr(0, lines.view().size() - 1));
}

void declare(CLI::App& app, const Command& command) {
  app.footer(example_footer(command.example));
  app.require_subcommand(0, 1);
  for (const Option& option : command.options) {
    if (option.name.starts_with('-') && option.value.empty()) {
      app.add_flag(option.name)->description(wrapped_help(option.help))->disable_flag_override();
      continue;
    }
    CLI::Option* declared = app.add_option(option.name)->description(wrapped_help(option.help));
    declared->type_name(option.value)->required(option.required);
    if (option.many) declared->expected(-1)->allow_extra_args()->take_all();
  }
  for (const Command& subcommand : command.subcommands) {
    declare(*app.add_subcommand(subcommand.name, wrapped_help(subcommand.summary)), subcommand);
  }
}

ExitStatus dispatch(const CLI::App& app, const Command& command, Console& console) {
  std::vector<std::string> names;
  for (const Command& subcommand : command.subcommands) {
    const CLI::App& inner = *app.get_subcommand(subcommand.name);
    if (inner.parsed()) return dispatch(inner, subcommand, console);
    names.push_back(subcommand.name);
  }
  if (!command.run) {
    throw InputError(
        fmt::format("give one of the commands {}; see --help", fmt::join(names, ", ")));
  }
  Arguments arguments;
  for (const Option& option : command.options) {
    const CLI::Option& parsed = *app.get_option(option.name);
    if (parsed.count() > 0) arguments.set(option.name, parsed.results());
  }
  return command.run(arguments, console);
}

}  // namespace

Registration::Registration(Command (*command)()) { registered_commands().push_back(command()); }

ExitStatus parse_and_run(int argc, char** argv, Console& console) {
  std::vector<Command> commands = registered_commands();
  std::ranges::sort(commands, {}, &Command::name);
  const Command program{.name = "overfit",
                        .summary = "The exact probability of overfitting, beside its bounds.",
                        .example = "overfit analyze\noverfit analyze --help",
                        .subcommands = commands};
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", fmt::format("overfit {}", version()));
  declare(app, program);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request, console.out(), std::cerr);
    return exit_done;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see --help", printable(error.what())));
  }
  return dispatch(app, program, console);
}

}  // namespace overfit::cli
