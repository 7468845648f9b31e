#include "overfit/io/report.hpp"

#include <filesystem>
#include <ostream>

#include "cli/analysis_request.hpp"
#include "cli/figure_options.hpp"
#include "core/atomic_file.hpp"
#include "exact/quote.hpp"

namespace overfit::cli {
namespace {

void check_page_path(const Arguments& arguments) {
  const std::string& path = arguments.text("--output");
  if (path == "-") return;
  std::error_code ignored;
  if (arguments.has("MATRIX") &&
      std::filesystem::equivalent(path, arguments.text("MATRIX"), ignored)) {
    throw InputError("--output: " + quote(path) + " is the input file");
  }
  arguments.parsed("--output", check_replaceable);
}

/// The file's name without its folders, which are no business of the page's readers.
std::string page_title(const Arguments& arguments) {
  if (arguments.has("--title")) return arguments.text("--title");
  if (!arguments.has("MATRIX")) return "Linear classifiers on ten points";
  const std::string& path = arguments.text("MATRIX");
  return path == "-" ? "" : std::filesystem::path(path).filename().string();
}

void write_page(const Report& report, const std::string& path, Console& console) {
  if (path == "-") {
    console.out() << report.html;
  } else {
    save_report(report, path);
  }
}

ExitStatus run_report(const Arguments& arguments, Console& console) {
  if (!arguments.has("--output") && !arguments.has("--figures")) {
    throw InputError("give --output FILE.html, --figures FOLDER or both");
  }
  const auto folder = chosen_figure_folder(arguments);
  if (arguments.has("--output")) check_page_path(arguments);

  run_analysis(arguments, console, [&](const AnalysisRun& run) {
    const Report report = make_report(run.analysis, {.title = page_title(arguments),
                                                     .run = console.run_control(),
                                                     .input_notes = run.input_notes});
    if (arguments.has("--output")) write_page(report, arguments.text("--output"), console);
    if (folder) save_figures(report.figures, *folder);
  });
  return exit_done;
}

Command report_command() {
  return {.name = "report",
          .summary = "An analysis as one HTML page, and its figures as SVG and CSV",
          .example =
              "overfit report errors.csv --output report.html\n"
              "overfit report errors.csv --train 12 --bounds all --figures figures",
          .options = Options{{"--output", "FILE.html", "The page. '-' is standard output"},
                             {"--title", "TEXT", "What was analysed (default: the file's name)"}} +
                     figures_option("each figure") + analysis_options(),
          .run = run_report};
}

const Registration report_registration(report_command);

}  // namespace
}  // namespace overfit::cli
