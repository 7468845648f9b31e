#include "families/family_limits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "overfit/core/error_matrix.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

constexpr long steps_for_each_classifier = 1000;
constexpr const char* ways_past_the_limit =
    "take fewer objects or features, keep the low layers with --max-errors, or raise "
    "--max-classifiers";

}  // namespace

FamilyLimits::FamilyLimits(const FamilyOptions& options, long objects)
    : objects_(objects),
      max_errors_(std::min(options.max_errors.value_or(objects), objects)),
      max_classifiers_(options.max_classifiers),
      matrix_columns_(
          std::min<std::uint64_t>(ErrorMatrix::max_classifiers, ErrorMatrix::max_cells / objects)) {
  if (max_errors_ < 0) {
    throw InputError(fmt::format("at most {} errors: must be 0 or more", max_errors_));
  }
  if (objects > ErrorMatrix::max_objects) {
    throw LimitError(
        fmt::format("{} objects are past the limit of {}", objects, ErrorMatrix::max_objects));
  }
}

void FamilyLimits::check_columns(std::size_t columns) const {
  check_memory(columns);
  if (columns > max_classifiers_) {
    throw LimitError(fmt::format("the family needs more than the limit of {} columns: {}",
                                 max_classifiers_, ways_past_the_limit));
  }
}

void FamilyLimits::check_memory(std::size_t columns) const {
  if (columns > matrix_columns_) {
    throw LimitError(
        fmt::format("the family needs more than the {} columns that a matrix of {} objects can "
                    "hold: take fewer objects or features, or keep fewer layers with --max-errors",
                    matrix_columns_, objects_));
  }
}

void FamilyLimits::check_bound(const Integer& columns, const std::string& source) const {
  if (columns > max_classifiers_) {
    throw LimitError(fmt::format("the family has up to {} columns ({}), past the limit of {}: {}",
                                 rough_count(columns), source, max_classifiers_,
                                 ways_past_the_limit));
  }
}

void FamilyLimits::check_steps(const Integer& steps, const std::string& source) const {
  const Integer limit = Integer(max_classifiers_) * steps_for_each_classifier;
  if (steps > limit) {
    throw LimitError(
        fmt::format("the search takes up to {} steps ({}), past the limit of {}: take fewer "
                    "objects or features, or raise --max-classifiers, which allows {} steps each",
                    rough_count(steps), source, rough_count(limit), steps_for_each_classifier));
  }
}

std::string rough_count(const Integer& count) {
  return count < 1'000'000'000'000'000 ? count.get_str() : to_decimal(count, 3, Rounding::up);
}

}  // namespace overfit
