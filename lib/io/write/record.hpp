// A result that is a handful of named values, in all four forms.
#pragma once

#include <iosfwd>
#include <vector>

#include "io/write/table.hpp"

namespace overfit {

struct Field {
  Heading heading;
  Cell value;
};

/// JSON has a key for each field, CSV and LaTeX have one row, and text has a line for each.
void write_record(std::ostream& out, const std::vector<Field>& fields, Format format);

}  // namespace overfit
