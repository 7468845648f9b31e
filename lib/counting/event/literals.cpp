#include "counting/event/literals.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "overfit/exact/error.hpp"

namespace overfit::event {
namespace {

struct Literal {
  std::vector<Word> errors;
  sweep::Entry number = 0;
};

/// By whether it is forbidden, and by its column.
using LiteralTable = std::map<std::pair<bool, std::size_t>, Literal>;

/// By the lowest bit in which they differ.
bool comes_before(BitSpan a, BitSpan b) {
  const auto [own, other] = std::mismatch(a.begin(), a.end(), b.begin());
  return own != a.end() && (*other >> std::countr_zero(*own ^ *other) & 1U) != 0;
}

std::vector<sweep::Entry> entries_of(const Condition& condition, const LiteralTable& literals,
                                     unsigned index_bits) {
  std::vector<sweep::Entry> entries;
  for (const bool forbidden : {false, true}) {
    for (const auto& [column, errors] : forbidden ? condition.none : condition.some) {
      entries.push_back(errors << index_bits | literals.at({forbidden, column}).number);
    }
  }
  const sweep::Entry mask = low_bits(index_bits);
  std::ranges::sort(entries, {}, [&](sweep::Entry entry) { return entry & mask; });
  return entries;
}

}  // namespace

Literals::Literals(const ErrorMatrix& matrix, const Part& part, long depth)
    : words_(words_for(depth + 1)) {
  LiteralTable literals;
  long widest = 0;
  for (const Condition& condition : part.conditions) {
    for (const bool forbidden : {false, true}) {
      for (const auto& [column, errors] : forbidden ? condition.none : condition.some) {
        literals.try_emplace({forbidden, column});
        widest = std::max(widest, errors);
      }
    }
  }
  std::vector<std::pair<bool, Literal*>> sorted;
  for (auto& [name, literal] : literals) {
    const BitSpan bits = matrix.bits(name.second);
    literal.errors.resize(words_);
    for (std::size_t place = 0; place < part.order.size(); ++place) {
      if (test_bit(bits, part.order[place])) set_bit(literal.errors, depth - 1 - place);
    }
    sorted.emplace_back(name.first, &literal);
  }
  std::ranges::sort(sorted, [](const auto& a, const auto& b) {
    return a.first != b.first ? b.first : comes_before(a.second->errors, b.second->errors);
  });
  for (const auto& [forbidden, literal] : sorted) {
    literal->number = static_cast<sweep::Entry>(size_++);
    wanted_ += forbidden ? 0 : 1;
    errors_.insert(errors_.end(), literal->errors.begin(), literal->errors.end());
  }
  index_bits_ = std::bit_width(size_);
  if (index_bits_ + std::bit_width(static_cast<Word>(widest)) > 31) {
    throw LimitError(
        Note("too_many_columns",
             "{columns} columns that differ on {objects} objects are too many for event",
             {{"columns", size_}, {"objects", depth}}));
  }

  for (const Condition& condition : part.conditions) {
    conditions_.push_back(entries_of(condition, literals, index_bits_));
  }
}

std::vector<std::uint32_t> Literals::records(std::size_t rest, std::size_t lanes) const {
  const std::size_t stride = 1 + lanes;
  std::vector<std::uint32_t> records(size_ * stride);
  std::uint32_t least = 0;
  for (std::uint32_t number = 0; number < size_; ++number) {
    const BitSpan errors = BitSpan(errors_).subspan(number * words_, words_);
    std::uint32_t* const own = records.data() + number * stride + 1;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      own[lane] = static_cast<std::uint32_t>(errors[lane / 2] >> lane % 2 * 32 &
                                             low_bits(rest - 32 * lane));
    }
    if (number == 0 || number == wanted_ || !std::equal(own, own + lanes, own - stride))
      least = number;
    own[-1] = 2 * least + (test_bit(errors, rest) ? 1 : 0);
  }
  return records;
}

}  // namespace overfit::event
