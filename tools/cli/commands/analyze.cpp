#include "cli/analysis_request.hpp"
#include "cli/common_options.hpp"
#include "overfit/io/write_analysis.hpp"

namespace overfit::cli {
namespace {

ExitStatus run_analyze(const Arguments& arguments, Console& console) {
  const Format format = chosen_format(arguments);
  run_analysis(arguments, console, [&](const AnalysisRun& run) {
    const Analysis& analysis = run.analysis;
    if (format == Format::csv && analysis.guarantees) {
      console.note(
          "CSV holds one table, that of --prior or else of --eta; JSON has the curve as well");
    }
    write_analysis(console.out(), analysis, format);
  });
  return exit_done;
}

Command analyze_command() {
  return {.name = "analyze",
          .summary = "The exact probability of overfitting of an error matrix, beside its bounds",
          .example =
              "overfit analyze\n"
              "overfit analyze errors.csv --train 12 --eps 0.1,1/4 --format json",
          .options = format_option() + analysis_options(),
          .run = run_analyze};
}

const Registration analyze_registration(analyze_command);

}  // namespace
}  // namespace overfit::cli
