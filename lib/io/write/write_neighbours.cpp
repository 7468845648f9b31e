#include "overfit/io/write_neighbours.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "io/write/json.hpp"
#include "io/write/record.hpp"

namespace overfit {
namespace {

Json neighbours_as_json(const NeighbourResult& result) {
  Json profile = Json::array();
  for (const Rational& share : result.profile) profile.push_back(as_json(Quantity(share)));
  return {{"format", json_format_version},
          {"objects", result.split.objects()},
          {"train", result.split.train()},
          {"neighbours", result.neighbours},
          {"vote_ties", vote_ties_name(result.vote_ties)},
          {"ccv", as_json(Quantity(result.ccv))},
          {"ccv_ties_for", as_json(Quantity(result.ccv_ties_for))},
          {"ccv_ties_against", as_json(Quantity(result.ccv_ties_against))},
          {"profile", profile}};
}

Table compactness_table(const NeighbourResult& result, long ranks) {
  Table table{
      .headings = {{"rank", "neighbour", "$j$"}, {"profile", "of another class", "$K(j)$"}}};
  for (long rank = 1; rank <= ranks; ++rank) {
    table.rows.push_back({rank, Quantity(result.profile[rank - 1])});
  }
  return table;
}

}  // namespace

void write_neighbours(std::ostream& out, const NeighbourResult& result, Format format) {
  const long ranks = std::ssize(result.profile);
  if (format == Format::json) return write_json(out, neighbours_as_json(result));
  if (format == Format::csv) {
    Table table = compactness_table(result, ranks);
    table.headings.push_back({"ccv"});
    for (auto& row : table.rows) row.emplace_back(Quantity(result.ccv));
    return write_table(out, table, format);
  }
  if (format != Format::text && format != Format::latex) refuse_format(format, "neighbours");

  write_record(out,
               {{{"objects"}, result.split.objects()},
                {{"train"}, result.split.train()},
                {{"neighbours"}, result.neighbours},
                {{"vote_ties", "vote ties"}, std::string(vote_ties_name(result.vote_ties))},
                {{"ccv", "CCV"}, Quantity(result.ccv)}},
               format);
  out << '\n';
  const long shown = std::min(ranks, 20L);
  write_table(out, compactness_table(result, shown), format);
  if (format == Format::text && shown < ranks) {
    out << fmt::format("JSON and CSV list all {} neighbours.\n", ranks);
  }
}

}  // namespace overfit
