// Headers of more than one row.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "io/read/table.hpp"
#include "overfit/exact/note.hpp"

namespace overfit::reading {

/// The rows of types and of roles that Orange writes under the names: 0, 1 or 2.
[[nodiscard]] std::size_t orange_rows(std::span<const SampleRow> rows);

enum class OrangeRole { feature, label, unused };
/// Nothing for a cell that is not Orange's.
[[nodiscard]] std::optional<OrangeRole> orange_role(std::string_view cell);

struct LongHeader {
  /// Its last line.
  long line;
  /// Otherwise the row might be an object after all.
  bool is_sure;
  Note note;
};

/// Whether the rows under a text's header go on with it: units, or the levels that pandas writes.
/// Throws InputError if they surely do, and otherwise returns the doubt that the input is told.
std::optional<LongHeader> check_long_header(const Table& table, bool ids);

}  // namespace overfit::reading
