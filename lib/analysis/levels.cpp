// The last level is built first, so that one past a limit is refused at once.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "overfit/analysis/select.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/families/conjunctions.hpp"

namespace overfit {
namespace {

void check_level_count(long levels, long most, const DataSet& data) {
  if (levels >= 1 && levels <= most) return;
  throw InputError(
      Note("level_count",
           "there are {levels} levels; with {features} features there can be from 1 to {most}",
           {{"levels", levels}, {"features", data.features()}, {"most", most}}));
}

}  // namespace

std::vector<Level> linear_levels(const DataSet& data, const std::string& positive, long levels,
                                 const LinearOptions& options) {
  check_level_count(levels, static_cast<long>(data.features()), data);
  std::vector<std::size_t> features(levels);
  std::iota(features.begin(), features.end(), 0);
  std::vector<Level> result;
  for (; !features.empty(); features.pop_back()) {
    result.push_back({(features.size() > 1 ? "+ " : "") + data.feature_names()[features.back()],
                      linear_family(data.select_features(features), positive, options).matrix(),
                      std::ssize(features) + (options.intercept ? 1 : 0)});
  }
  std::ranges::reverse(result);
  return result;
}

std::vector<Level> conjunction_levels(const DataSet& data, const std::string& positive, long levels,
                                      const FamilyOptions& options) {
  check_level_count(levels, 2 * static_cast<long>(data.features()), data);
  std::vector<Level> result;
  for (long rank = levels; rank >= 1; --rank) {
    result.push_back(
        {fmt::format("rank {}", rank), conjunction_family(data, positive, rank, options).matrix()});
  }
  std::ranges::reverse(result);
  return result;
}

}  // namespace overfit
