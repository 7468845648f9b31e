#include "overfit/io/read_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

DataFile read_data(std::istream& in, const std::string& name, const DataReadOptions& options) {
  std::vector<std::vector<std::string>> rows;
  for (std::string line; std::getline(in, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
    if (rows.back().empty() || rows.back().size() != rows.front().size()) {
      throw InputError(fmt::format("{}: line {} has {} cells, not {}", name, rows.size(),
                                   rows.back().size(), rows.front().size()));
    }
  }
  if (rows.size() < 2) throw InputError(fmt::format("{}: no rows under a header", name));
  const auto& header = rows.front();
  const auto column = [&](const std::string& wanted) -> std::size_t {
    const auto found = std::ranges::find(header, wanted);
    if (found == header.end()) throw InputError(name + ": no column is named " + quote(wanted));
    return found - header.begin();
  };
  const std::size_t label = options.label ? column(*options.label) : header.size() - 1;
  std::vector<std::string> features = options.features;
  if (features.empty()) {
    features = header;
    features.erase(features.begin() + label);
  }
  std::vector<std::vector<Rational>> points(rows.size() - 1);
  std::vector<std::string> labels;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    for (const auto& f : features) points[row - 1].push_back(parse_rational(rows[row][column(f)]));
    labels.push_back(rows[row][label]);
  }
  return {DataSet(features, points, labels), {}};
}

DataFile read_data(const std::string& path, const DataReadOptions& options) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(fmt::format("{}: cannot be opened", printable(path)));
  return read_data(file, printable(path), options);
}

}  // namespace overfit
