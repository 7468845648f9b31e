#include "overfit/io/write_capacity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "exact/quote.hpp"
#include "io/write/json.hpp"
#include "io/write/record.hpp"

namespace overfit {
namespace {

/// CSV holds every digit; the other forms round a long number.
Cell sauer_cell(const Integer& sum, Format format) {
  if (sum.fits_slong_p()) return sum.get_si();
  if (format == Format::csv) return sum.get_str();
  return Quantity(Rational(sum));
}

Table growth_table(const Capacity& result, Format format) {
  // Sauer's bound is for the upper end if the capacity is not settled, so its heading names h.
  Table table{
      .headings = {{"objects", "", "$n$"},
                   {"growth"},
                   {"status"},
                   {"at_most", "at most"},
                   {"sauer", fmt::format("Sauer (h = {})", result.at_most),
                    fmt::format("$\\sum_{{i \\le {}}} {{n \\choose i}}$", result.at_most)}}};
  for (const GrowthValue& value : result.growth) {
    table.rows.push_back({value.objects, static_cast<long>(value.growth),
                          value.exact() ? "exact" : "lower bound", static_cast<long>(value.at_most),
                          sauer_cell(value.sauer, format)});
  }
  return table;
}

std::string shattered_text(const Capacity& result) {
  const std::vector<std::string>& ids = result.matrix.object_ids();
  std::vector<std::string> objects;
  objects.reserve(result.shattered.size());
  for (const long object : result.shattered) {
    objects.push_back(std::to_string(object + 1) +
                      (ids.empty() ? "" : " (" + quote(ids[object]) + ")"));
  }
  return objects.empty() ? "none" : fmt::format("{}", fmt::join(objects, ", "));
}

void write_capacity_as_text(std::ostream& out, const Capacity& result) {
  constexpr std::size_t sizes_shown = 16;
  const std::string capacity =
      result.exact() ? std::to_string(result.capacity)
                     : fmt::format("at least {}, at most {} (the search reached its work limit)",
                                   result.capacity, result.at_most);
  write_record(out,
               {{{"objects"}, result.matrix.objects()},
                {{"classifiers"}, static_cast<long>(result.matrix.classifiers())},
                {{"capacity"}, capacity},
                {{"shattered objects"}, shattered_text(result)}},
               Format::text);
  out << '\n';
  Table table = growth_table(result, Format::text);
  const std::size_t all = table.rows.size();
  if (all > sizes_shown)
    table.rows.erase(table.rows.begin() + sizes_shown - 1, table.rows.end() - 1);
  write_table(out, table, Format::text);
  if (all > sizes_shown) {
    out << fmt::format("These are {} of {} sizes; the other formats hold them all.\n", sizes_shown,
                       all);
  }
}

void write_capacity_as_json(std::ostream& out, const Capacity& result) {
  std::vector<long> from_one = result.shattered;
  for (long& object : from_one) ++object;
  Json object = {{"format", json_format_version},
                 {"objects", result.matrix.objects()},
                 {"classifiers", result.matrix.classifiers()},
                 {"capacity", result.capacity},
                 {"exact", result.exact()},
                 {"at_most", result.at_most},
                 {"shattered", from_one}};
  Json& growth = object["growth"];
  for (const GrowthValue& value : result.growth) {
    growth.push_back({{"objects", value.objects},
                      {"growth", value.growth},
                      {"exact", value.exact()},
                      {"at_most", value.at_most},
                      {"sauer", as_json(Quantity(Rational(value.sauer)))}});
  }
  write_json(out, object);
}

}  // namespace

void write_capacity(std::ostream& out, const Capacity& result, Format format) {
  if (format == Format::text) return write_capacity_as_text(out, result);
  if (format == Format::json) return write_capacity_as_json(out, result);
  write_table(out, growth_table(result, format), format);
}

}  // namespace overfit
