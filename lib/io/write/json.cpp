#include "io/write/json.hpp"

#include <ostream>
#include <utility>

#include "analysis/quantities.hpp"
#include "exact/unicode.hpp"
#include "io/write/number_text.hpp"

namespace overfit {
namespace {

std::string on_one_line(const Json& value) {
  return with_controls_escaped(value.dump(-1, ' ', false, Json::error_handler_t::replace),
                               Escape::json);
}

/// A run of rows often has one estimate or enclosure, which takes far longer to print than to copy.
bool share_an_interval(const Cell& one, const Cell& other) {
  const auto place = [](const Cell& cell) -> const void* {
    const auto* quantity = std::get_if<Quantity>(&cell);
    if (quantity == nullptr || quantity->kind() < Quantity::Kind::enclosure) return nullptr;
    if (quantity->kind() == Quantity::Kind::estimate) return &quantity->estimate();
    return &quantity->enclosure().ball();
  };
  return place(one) != nullptr && place(one) == place(other);
}

}  // namespace

Json as_json(const Quantity& quantity) {
  if (!quantity.has_value()) return nullptr;
  if (quantity.kind() == Quantity::Kind::exact) {
    return {{"kind", "exact"},
            {"value", quantity.exact().get_str()},
            {"decimal", to_decimal(quantity)}};
  }
  const bool sampled = is_estimate(quantity);
  // Spare digits show which way the 20th one of an enclosure was rounded.
  const int digits = sampled ? 20 : 24;
  Json interval = {{"kind", sampled ? "estimate" : "enclosure"},
                   {"lower", to_decimal(quantity, digits, Rounding::down)},
                   {"upper", to_decimal(quantity, digits, Rounding::up)},
                   {"decimal", to_decimal(quantity)}};
  if (sampled) interval["confidence"] = exact_text(quantity.estimate().confidence);
  return interval;
}

Json cell_json(const Cell& cell) {
  if (const auto* word = std::get_if<std::string>(&cell)) return *word;
  if (const auto* count = std::get_if<long>(&cell)) return *count;
  return as_json(quantity_in(cell));
}

void add_sampling(Json& object, const Provenance& source) {
  object["samples"] = source.samples ? Json(source.samples->get_si()) : Json();
  // A string, since many readers round an integer past 2^53.
  object["seed"] = source.samples ? Json(std::to_string(source.seed)) : Json();
}

Json LongLists::list(std::size_t size, std::function<Json(std::size_t)> item) {
  lists_.push_back(
      {size, [item = std::move(item)](std::size_t i) { return on_one_line(item(i)); }});
  return Json::binary({}, lists_.size() - 1);
}

Json LongLists::records(LongTable table) {
  std::vector<std::pair<Cell, std::string>> latest(table.headings.size());
  lists_.push_back({table.size, [table = std::move(table), latest](std::size_t i) mutable {
                      std::vector<Cell> row = table.row(i);
                      std::string text;
                      for (std::size_t c = 0; c < row.size(); ++c) {
                        if (!share_an_interval(row[c], latest[c].first))
                          latest[c] = {row[c], on_one_line(cell_json(row[c]))};
                        text.append(c == 0 ? "{\"" : ",\"")
                            .append(table.headings[c].key)
                            .append("\":")
                            .append(latest[c].second);
                      }
                      return text + '}';
                    }});
  return Json::binary({}, lists_.size() - 1);
}

void LongLists::write(std::ostream& out, const Json& value, std::string_view gap) const {
  if (value.is_binary()) {
    const List& list = lists_.at(value.get_binary().subtype());
    out << '[';
    for (std::size_t i = 0; i < list.size && out; ++i)
      out << (i > 0 ? "," : "") << gap << list.text(i);
    out << gap.substr(0, list.size > 0 ? 3 : 0) << ']';
  } else if (value.is_structured() && !value.empty()) {
    if (value.is_object() || !value.front().is_object()) gap = "";
    char mark = value.is_object() ? '{' : '[';
    for (auto entry = value.begin(); entry != value.end(); ++entry) {
      out << std::exchange(mark, ',') << gap;
      if (value.is_object()) out << on_one_line(entry.key()) << ':';
      write(out, *entry);
    }
    out << gap.substr(0, 3) << (value.is_object() ? '}' : ']');
  } else {
    out << on_one_line(value);
  }
}

void write_json(std::ostream& out, const Json& object, const LongLists& lists) {
  char mark = '{';
  for (const auto& entry : object.items()) {
    out << std::exchange(mark, ',') << "\n  " << on_one_line(entry.key()) << ": ";
    lists.write(out, entry.value(), "\n    ");
  }
  out << "\n}\n";
}

}  // namespace overfit
