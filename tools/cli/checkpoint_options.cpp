#include "cli/checkpoint_options.hpp"

#include <algorithm>
#include <chrono>

#include "cli/amounts.hpp"
#include "overfit/core/checkpoint.hpp"

namespace overfit::cli {

Options checkpoint_options() {
  return {{"--checkpoint", "FILE",
           "Save the work here, also on SIGINT and SIGTERM. The same command resumes from it"},
          {"--checkpoint-interval", "TIME",
           "Between two writes: 500ms, 30s, 10m or 1h (default: 60s, or more if writes are slow)"}};
}

std::shared_ptr<Checkpoint> chosen_checkpoint(const Arguments& arguments, Console& console) {
  CheckpointOptions options{.note = [&console](const std::string& line) { console.note(line); }};
  if (arguments.has("--checkpoint-interval")) {
    if (!arguments.has("--checkpoint"))
      throw InputError("--checkpoint-interval needs --checkpoint");
    const std::chrono::milliseconds given(
        arguments.parsed("--checkpoint-interval", parse_milliseconds));
    options.interval = std::min<std::chrono::milliseconds>(given, std::chrono::years(1));
  }
  if (arguments.has("--checkpoint") && !console.checkpoint()) {
    const std::string& path = arguments.text("--checkpoint");
    if (path == "-") throw InputError("--checkpoint: '-' is no file to resume from");
    console.set_checkpoint(open_checkpoint(path, options));
  }
  return console.checkpoint();
}

}  // namespace overfit::cli
