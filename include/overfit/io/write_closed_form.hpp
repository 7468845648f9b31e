#pragma once

#include <iosfwd>

#include "overfit/families/model.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// Writes the closed-form results of a model, with a row for each eps, under the keys that
/// `write_analysis` uses. Throws InputError for a form other than text, JSON, CSV and LaTeX.
void write_closed_form(std::ostream& out, const Model& model, const ClosedForm& result,
                       Format format);

}  // namespace overfit
