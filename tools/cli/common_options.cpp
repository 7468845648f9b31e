#include "cli/common_options.hpp"

#include <fmt/core.h>

#include "cli/checkpoint_options.hpp"
#include "exact/quote.hpp"

namespace overfit::cli {
namespace {

std::string listed(const Formats& formats) {
  std::string names;
  for (const Format format : formats) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", format_name(format));
  }
  return names;
}

}  // namespace

Formats table_formats() { return {Format::text, Format::json, Format::csv, Format::latex}; }

Options format_option(const Formats& formats) {
  return {{"--format", "FORM", fmt::format("One of {} (default: text)", listed(formats))}};
}

Format chosen_format(const Arguments& arguments, const Formats& formats) {
  if (!arguments.has("--format")) return Format::text;
  const std::string& name = arguments.text("--format");
  for (const Format format : formats) {
    if (format_name(format) == name) return format;
  }
  throw InputError(fmt::format("--format: {} is not one of {}", quote(name), listed(formats)));
}

Options threads_option() { return {{"--threads", "N", "Threads to use (default: all cores)"}}; }

RunControl chosen_run_control(const Arguments& arguments, Console& console) {
  RunControl run = console.run_control();
  run.threads = arguments.optional_integer("--threads").value_or(0);
  if (run.threads < 0 || run.threads > RunControl::max_threads) {
    throw InputError(fmt::format("--threads: {} is not from 1 to {}, or 0 for all cores",
                                 run.threads, RunControl::max_threads));
  }
  run.checkpoint = chosen_checkpoint(arguments, console);
  return run;
}

}  // namespace overfit::cli
