#include "cli/layout_input.hpp"

#include <fmt/core.h>

#include <initializer_list>
#include <utility>

#include "exact/quote.hpp"

namespace overfit::cli {
namespace {

template <typename Value>
std::optional<Value> layout_choice(const Arguments& arguments, const std::string& name,
                                   std::initializer_list<std::pair<const char*, Value>> choices) {
  if (!arguments.has(name)) return std::nullopt;
  const std::string& given = arguments.text(name);
  std::string known;
  for (const auto& [word, value] : choices) {
    if (given == word) return value;
    if constexpr (std::is_same_v<Value, char>) {
      if (given == std::string(1, value)) return value;
    }
    known += fmt::format("{}{}", known.empty() ? "" : ", ", word);
  }
  throw InputError(fmt::format("{}: {} is not one of {}", name, quote(given), known));
}

}  // namespace

Options layout_options() {
  return {
      {"--header", "yes|no", "Whether the first row holds names (default: found from the file)"},
      {"--ids", "yes|no", "Whether the first column holds ids (default: likewise)"},
      {"--separator", "NAME", "comma, semicolon, tab, blank, bar or colon (default: likewise)"},
      {"--skip", "N", "The number of lines above the table (default: likewise)"}};
}

TableLayout chosen_layout(const Arguments& arguments) {
  return {.separator = layout_choice<char>(arguments, "--separator",
                                           {{"comma", ','},
                                            {"semicolon", ';'},
                                            {"tab", '\t'},
                                            {"blank", ' '},
                                            {"bar", '|'},
                                            {"colon", ':'}}),
          .decimal = layout_choice<char>(arguments, "--decimal", {{"point", '.'}, {"comma", ','}}),
          .header = layout_choice<bool>(arguments, "--header", {{"yes", true}, {"no", false}}),
          .ids = layout_choice<bool>(arguments, "--ids", {{"yes", true}, {"no", false}}),
          .skip = arguments.optional_integer("--skip")};
}

Missing chosen_missing(const Arguments& arguments) {
  return layout_choice<Missing>(
             arguments, "--missing",
             {{"refuse", Missing::refuse}, {"drop", Missing::drop}, {"error", Missing::error}})
      .value_or(Missing::refuse);
}

}  // namespace overfit::cli
