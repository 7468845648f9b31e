#include "overfit/io/write_selection.hpp"

#include <fmt/core.h>

#include <ostream>

#include "analysis/quantities.hpp"
#include "io/write/json.hpp"
#include "io/write/method.hpp"
#include "io/write/number_text.hpp"
#include "io/write/paragraph.hpp"
#include "io/write/table.hpp"

namespace overfit {
namespace {

Json selection_json(const Selection& selection) {
  const Provenance& source = selection.law.provenance();
  Json json = {{"format", json_format_version},
               {"objects", selection.split.objects()},
               {"train", selection.split.train()},
               {"eta", as_json(selection.options.eta)},
               {"penalty", srm_penalty_name(selection.options.penalty)},
               {"engine", source.engine},
               {"partitions", selection.split.partitions().get_str()},
               {"ccv", as_json(selection.ccv)},
               {"most_picked_level", selection.most_picked_level + 1},
               {"best_level", selection.best_level + 1}};
  add_sampling(json, source);
  Json& levels = json["levels"] = Json::array();
  for (const LevelResult& level : selection.levels) {
    levels.push_back({{"level", levels.size() + 1},
                      {"name", level.name},
                      {"classifiers", level.classifiers},
                      {"capacity", level.capacity},
                      {"capacity_is_exact", level.capacity_is_exact},
                      {"train_error", as_json(level.train_error)},
                      {"penalty", as_json(level.penalty)},
                      {"ccv", as_json(level.ccv)},
                      {"picked", as_json(level.picked)}});
  }
  return json;
}

Table level_table(const Selection& selection, Format format) {
  Table table{.headings = {{"level"},
                           {"name"},
                           {"classifiers", "D", "$D$"},
                           {"capacity"},
                           {"train_error", "train error"},
                           {"penalty"},
                           {"ccv", "CCV"},
                           {"picked"}}};
  if (format == Format::csv) {
    table.headings.insert(table.headings.end(), {{"capacity_status"}, {"srm_ccv"}});
  }
  for (const LevelResult& level : selection.levels) {
    Cell capacity = level.capacity;
    if (!level.capacity_is_exact && format != Format::csv) {
      capacity = fmt::format("at most {}", level.capacity);
    }
    table.rows.push_back({std::ssize(table.rows) + 1, level.name,
                          static_cast<long>(level.classifiers), capacity, level.train_error,
                          level.penalty, level.ccv, level.picked});
    if (format != Format::csv) continue;
    table.rows.back().emplace_back(level.capacity_is_exact ? "exact" : "upper limit");
    table.rows.back().emplace_back(selection.ccv);
  }
  return table;
}

std::string selection_setting(const Selection& selection) {
  const Split split = selection.split;
  return fmt::format(
      "L = {} objects ({} train, {} control). The levels share eta = {} in the {} penalty. {}.",
      split.objects(), split.train(), split.control(), exact_text(selection.options.eta),
      srm_penalty_name(selection.options.penalty), method_of(selection.law));
}

std::string selection_verdict(const Selection& selection,
                              std::string (*number)(const Quantity&, int)) {
  return fmt::format(
      "SRM picks level {} most often, and has CCV {}. The least CCV{} is {}, at level {}.",
      selection.most_picked_level + 1, number(selection.ccv, 4),
      is_estimate(selection.ccv) ? " in the sample" : "",
      number(selection.levels[selection.best_level].ccv, 4), selection.best_level + 1);
}

}  // namespace

void write_selection(std::ostream& out, const Selection& selection, Format format) {
  if (format == Format::json) return write_json(out, selection_json(selection));
  const Table table = level_table(selection, format);
  if (format == Format::latex)
    return write_captioned(out, table, selection_verdict(selection, latex_text));
  if (format != Format::text) return write_table(out, table, format);
  write_paragraph(out, selection_setting(selection));
  write_table(out << '\n', table, format);
  write_paragraph(out << '\n', selection_verdict(selection, rounded_text));
}

}  // namespace overfit
