

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "core/parallel.hpp"
#include "io/write/describe.hpp"
#include "io/write/number_text.hpp"
#include "overfit/families/families.hpp"

namespace overfit {
namespace {

/// Rules are worked out in parallel, a batch at a time, and written in order.
void write_rule_rows(std::ostream& out, const ErrorMatrix& matrix, const RunControl& run,
                     const std::function<std::string(std::size_t)>& rule) {
  constexpr std::size_t batch = 4096;
  const std::size_t columns = matrix.classifiers();
  const RunControl silent{.threads = run.threads, .stop = run.stop};
  for (std::size_t first = 0; first < columns && out; first += batch) {
    report_progress(run, "writing rules",
                    static_cast<double>(first) / static_cast<double>(columns));
    std::vector<std::string> rows(std::min(batch, columns - first));
    for_each_chunk(silent, "", rows.size(), [&](std::size_t, std::uint64_t row) {
      const std::size_t column = first + row;
      rows[row] =
          fmt::format("{},{},{}\n", matrix.name(column), matrix.errors(column), rule(column));
    });
    for (const std::string& row : rows) out << row;
  }
}

}  // namespace

void write_classifiers(std::ostream& out, const LinearFamily& family, const RunControl& run) {
  out << "name,errors,intercept";
  for (const std::string& feature : family.feature_names()) out << ',' << escape_csv(feature);
  out << '\n';
  write_rule_rows(out, family.matrix(), run, [&](std::size_t column) {
    const LinearClassifier classifier = family.classifier(column);
    std::string cells = classifier.intercept.get_str();
    for (const Integer& weight : classifier.weights) cells += "," + weight.get_str();
    return cells;
  });
}

void write_classifiers(std::ostream& out, const ConjunctionFamily& family, const RunControl& run) {
  out << "name,errors,rule\n";
  write_rule_rows(out, family.matrix(), run, [&](std::size_t column) {
    std::string rule;
    for (const auto& [feature, above, cut] : family.conditions(column)) {
      rule += fmt::format("{}{} {} {}", rule.empty() ? "" : " and ",
                          family.feature_names()[feature], above ? '>' : '<', exact_text(cut));
    }
    return escape_csv(rule);
  });
}

}  // namespace overfit
