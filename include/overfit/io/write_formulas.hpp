#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "overfit/formulas/formulas.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// "3*k/((l + k)*(l + k - 1))", as Python and SymPy read it.
[[nodiscard]] std::string formula_text(const Formula& formula);

/// For math mode. Three or more factors that fall by 1 are written as a falling power.
[[nodiscard]] std::string formula_latex(const Formula& formula);

/// JSON and CSV hold the strings of `formula_text`. With `at`, each formula's value there is shown
/// too. Throws InputError for DOT and GraphML, and for a split outside the formulas' range.
void write_formulas(std::ostream& out, const Formulas& formulas, Format format,
                    std::optional<Split> at = {});

}  // namespace overfit
