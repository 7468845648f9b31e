// A name from a user's file must stay plain text in whatever it is written to.
#pragma once

#include <string>
#include <string_view>

namespace overfit {

/// A CSV cell: quoted where needed, and behind an apostrophe if a spreadsheet would run it.
[[nodiscard]] std::string escape_csv(std::string_view text);

[[nodiscard]] std::string escape_latex(std::string_view text);

}  // namespace overfit
