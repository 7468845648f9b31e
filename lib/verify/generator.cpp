// On few objects a family is a list of columns, up to permutation of the objects. On more it is a
// list of rows, up to permutation of the few columns.
#include "verify/generator.hpp"

#include <fmt/core.h>

#include "overfit/exact/error.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/verify/verify.hpp"

namespace overfit::verify {
namespace {

constexpr long most_objects_by_columns = 6;
constexpr long most_columns_by_rows = 5;

/// The lists over the permutations. Most families have no symmetry, so this is close.
Integer rough_family_count(long objects, long max_columns) {
  Integer count;
  for (long d = 1; d <= std::min(max_columns, 1L << objects); ++d) {
    count += objects <= most_objects_by_columns
                 ? binomial(1L << objects, d) / Integer::factorial(objects)
                 : binomial(objects + (1L << d) - 1, objects) / Integer::factorial(d);
  }
  return count;
}

/// It has fewer than `columns` if two are equal.
SmallFamily family_of_rows(std::span<const std::uint8_t> rows, unsigned columns) {
  SmallFamily family{static_cast<long>(rows.size())};
  for (unsigned a = 0; a < columns; ++a) {
    Mask column = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) column |= (Mask{rows[i]} >> a & 1U) << i;
    family.insert(column);
  }
  return family;
}

}  // namespace

void FamilyGenerator::check_size(long objects, long max_columns) {
  constexpr long most_families = 100'000'000;
  if (objects < 1) throw InputError(fmt::format("{} objects: there must be at least 1", objects));
  if (max_columns < 1) {
    throw InputError(fmt::format("{} classifiers: there must be at least 1", max_columns));
  }
  if (objects > SearchOptions::max_objects) {
    throw LimitError(fmt::format("{} objects are past the limit of {} for a search", objects,
                                 SearchOptions::max_objects));
  }
  if (objects > most_objects_by_columns && max_columns > most_columns_by_rows) {
    throw LimitError(fmt::format("{} classifiers are past the limit of {} on more than {} objects",
                                 max_columns, most_columns_by_rows, most_objects_by_columns));
  }
  if (const Integer count = rough_family_count(objects, max_columns); count > most_families) {
    throw LimitError(
        fmt::format("{} objects have about {} families of up to {} classifiers; the limit is {}",
                    objects, to_decimal(Rational(count), 2), max_columns, most_families));
  }
}

template <typename Key>
void FamilyGenerator::plant(ListShape shape) {
  Orderly<Key> orderly(shape);
  for (const Branch& branch : orderly.branches(crowded_ ? 1024 : 16)) {
    chunks_.push_back({branch, static_cast<std::uint8_t>(trees_.size())});
  }
  trees_.push_back({shape, std::bind_front(&Orderly<Key>::walk, std::move(orderly))});
}

FamilyGenerator::FamilyGenerator(long objects, long max_columns) : objects_(objects) {
  check_size(objects, max_columns);
  crowded_ = rough_family_count(objects, max_columns) > 100'000;
  const auto rows = static_cast<unsigned>(objects);
  const auto columns = static_cast<unsigned>(std::min(max_columns, 1L << objects));
  if (objects < most_objects_by_columns) {
    plant<std::uint32_t>({rows, columns, false});
  } else if (objects == most_objects_by_columns) {
    plant<std::uint64_t>({rows, columns, false});
  } else {
    for (unsigned d = 1; d <= columns; ++d) plant<WideWord>({d, rows, true});
  }
}

void FamilyGenerator::generate(std::uint64_t chunk,
                               const std::function<void(const SmallFamily&)>& visit) const {
  const Tree& tree = trees_[chunks_[chunk].tree];
  SmallFamily family{objects_};
  tree.walk(chunks_[chunk].branch, [&](std::span<const std::uint8_t> words) {
    if (!tree.shape.repeats) {
      family.size = words.size();
      std::ranges::copy(words, family.masks.begin());
      visit(family);
    } else if (words.size() == tree.shape.longest) {
      family = family_of_rows(words, tree.shape.bits);
      if (family.size == tree.shape.bits) visit(family);
    }
  });
}

}  // namespace overfit::verify
