#include "io/write/json.hpp"

#include <ostream>

#include "io/write/number_text.hpp"

namespace overfit {
namespace {

std::string on_one_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

Json as_json(const Quantity& quantity) {
  if (!quantity.has_value()) return nullptr;
  if (quantity.kind() == Quantity::Kind::exact) {
    return {{"kind", "exact"},
            {"value", quantity.exact().get_str()},
            {"decimal", to_decimal(quantity)}};
  }
  const bool sampled = quantity.kind() == Quantity::Kind::estimate;
  // Spare digits show which way the 20th one of an enclosure was rounded.
  const int digits = sampled ? 20 : 24;
  Json interval = {{"kind", sampled ? "estimate" : "enclosure"},
                   {"lower", to_decimal(quantity, digits, Rounding::down)},
                   {"upper", to_decimal(quantity, digits, Rounding::up)},
                   {"decimal", to_decimal(quantity)}};
  if (sampled) interval["confidence"] = exact_text(quantity.estimate().confidence);
  return interval;
}

void add_sampling(Json& object, const Provenance& source) {
  object["samples"] = source.samples ? Json(source.samples->get_si()) : Json();
  // A string, since many readers round an integer past 2^53.
  object["seed"] = source.samples ? Json(std::to_string(source.seed)) : Json();
}

void write_json(std::ostream& out, const Json& object) {
  const char* gap = "\n  ";
  out << '{';
  for (const auto& entry : object.items()) {
    out << gap << on_one_line(entry.key()) << ": ";
    gap = ",\n  ";
    const Json& value = entry.value();
    if (!value.is_array() || value.empty() || !value.front().is_object()) {
      out << on_one_line(value);
      continue;
    }
    const char* item_gap = "[\n    ";
    for (const Json& item : value) {
      out << item_gap << on_one_line(item);
      item_gap = ",\n    ";
    }
    out << "\n  ]";
  }
  out << "\n}\n";
}

}  // namespace overfit
