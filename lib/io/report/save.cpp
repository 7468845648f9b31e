#include <algorithm>

#include "core/atomic_file.hpp"
#include "exact/quote.hpp"
#include "io/report/save.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/io/report.hpp"

namespace overfit {

void report::make_figure_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) return;
  throw InputError(Note("folder_not_made", "cannot make the folder {folder}: {reason}",
                        {{"folder", quote(folder.string())}, {"reason", error.message()}}));
}

void save_figures(const std::vector<Figure>& figures, const std::filesystem::path& folder) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_';
  };
  for (const Figure& figure : figures) {
    if (!figure.name.empty() && std::ranges::all_of(figure.name, is_plain)) continue;
    throw InputError(
        Note("figure_name", "{name} cannot name a figure's files", {{"name", quote(figure.name)}}));
  }
  report::make_figure_folder(folder);
  for (const Figure& figure : figures) {
    replace_file((folder / (figure.name + ".svg")).string(), figure.svg);
    replace_file((folder / (figure.name + ".csv")).string(), figure.csv);
    if (!figure.pgfplots.empty())
      replace_file((folder / (figure.name + ".tex")).string(), figure.pgfplots);
    if (!figure.table.empty())
      replace_file((folder / (figure.name + "-table.tex")).string(), figure.table);
  }
}

void save_report(const Report& report, const std::filesystem::path& file) {
  replace_file(file.string(), report.html);
}

}  // namespace overfit
