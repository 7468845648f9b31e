// Where the masses of a prior stand, and their names.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/read/table.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::reading {

/// The place of each name among the columns as they were given; absent for one that several bear.
using MassPlaces = std::unordered_map<std::string, std::optional<std::size_t>>;

/// All entries have a name, or none has.
struct MassEntry {
  long line;
  std::optional<std::string> name;
  std::string mass;
};

/// The value of "0.25", "0,25", "1/4" or "25%".
[[nodiscard]] std::optional<Rational> mass_value(std::string_view text);

[[nodiscard]] std::vector<MassEntry> masses_in_file(Source& source, const MassPlaces& places,
                                                    std::size_t columns);
[[nodiscard]] std::vector<MassEntry> masses_in_frame(Table& table, const MassPlaces& places);

}  // namespace overfit::reading
