#include "overfit/io/format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

constexpr std::array<std::string_view, 6> format_names{"text",  "json", "csv",
                                                       "latex", "dot",  "graphml"};

}  // namespace

Format format_named(std::string_view name) {
  const auto* found = std::ranges::find(format_names, name);
  if (found == format_names.end()) {
    throw InputError(fmt::format("there is no format {}; the formats are {}", quote(name),
                                 fmt::join(format_names, ", ")));
  }
  return static_cast<Format>(found - format_names.begin());
}

std::string_view format_name(Format format) {
  return format_names.at(static_cast<std::size_t>(format));
}

}  // namespace overfit
