#include "io/write/json.hpp"

#include <ostream>
#include <utility>

#include <unordered_map>
#include "analysis/quantities.hpp"
#include "exact/unicode.hpp"
#include "io/write/number_text.hpp"

namespace overfit {
namespace {

std::string on_one_line(const Json& value) {
  return with_controls_escaped(value.dump(-1, ' ', false, Json::error_handler_t::replace),
                               Escape::json);
}

/// Many rows share one estimate or enclosure, which takes far longer to print than to copy.
class CellTexts {
 public:
  std::string operator()(const Cell& cell) {
    const auto* value = std::get_if<Quantity>(&cell);
    if (value == nullptr || value->kind() < Quantity::Kind::enclosure)
      return on_one_line(cell_json(cell));
    constexpr std::size_t most_kept = 1U << 15U;
    if (known_.size() == most_kept) known_.clear();
    const void* place = is_estimate(*value) ? static_cast<const void*>(&value->estimate())
                                            : &value->enclosure().ball();
    const auto [entry, is_new] = known_.try_emplace(place);
    if (is_new) entry->second = {*value, on_one_line(as_json(*value))};
    return entry->second.second;
  }

 private:
  /// Each holds its quantity, so that no other can take its address.
  std::unordered_map<const void*, std::pair<Quantity, std::string>> known_;
};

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
  const std::string upper = to_decimal(quantity, digits, Rounding::up);
  const auto number = quantity.decimal(quantity.is_wide() ? digits : 20);
  Json interval = {{"kind", sampled ? "estimate" : "enclosure"},
                   {"lower", to_decimal(quantity, digits, Rounding::down)},
                   {"upper", upper},
                   {"decimal", number ? Json(*number) : Json()}};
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
  const std::size_t size = table.size;
  lists_.push_back({size, [table = std::move(table), text_of = CellTexts()](std::size_t i) mutable {
                      const std::vector<Cell> row = table.row(i);
                      std::string text;
                      for (std::size_t c = 0; c < row.size(); ++c) {
                        text.append(c == 0 ? "{\"" : ",\"")
                            .append(table.headings[c].key)
                            .append("\":")
                            .append(text_of(row[c]));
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
