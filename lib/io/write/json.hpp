#pragma once

#include <iosfwd>
#include <nlohmann/json.hpp>

#include "overfit/core/outcome_law.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

using Json = nlohmann::ordered_json;

/// The "format" key of every JSON result. New keys do not raise it.
inline constexpr int json_format_version = 1;

/// {"kind": ...}, or null if it is absent.
[[nodiscard]] Json as_json(const Quantity& quantity);

/// Sets "samples" and "seed", to null unless the source is a sample.
void add_sampling(Json& object, const Provenance& source);

/// Writes an object, with a line for each key and for each record of a list.
void write_json(std::ostream& out, const Json& object);

}  // namespace overfit
