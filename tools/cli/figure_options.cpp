#include "cli/figure_options.hpp"

#include "core/atomic_file.hpp"
#include "io/report/save.hpp"

namespace overfit::cli {

Options figures_option(const std::string& what) {
  return {{"--figures", "FOLDER", "Write " + what + " there, as SVG and as CSV for pgfplots"}};
}

std::optional<std::filesystem::path> chosen_figure_folder(const Arguments& arguments) {
  if (!arguments.has("--figures")) return std::nullopt;
  return arguments.parsed("--figures", [](const std::filesystem::path& folder) {
    report::make_figure_folder(folder);
    check_replaceable((folder / "figure.svg").string());
    return folder;
  });
}

}  // namespace overfit::cli
