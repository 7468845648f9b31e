#include "counting/sweep/table.hpp"

#include <gmp.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>

#include "overfit/exact/error.hpp"

namespace overfit::sweep {

static_assert(sizeof(mp_limb_t) == sizeof(Word));

const Table* unit_table() {
  static constexpr struct {
    Table head{.scores = {0, 0}, .taken = {0, 0}, .limbs = 1, .cells = 1};
    Range row{0, 0};
    Word count = 1;
  } unit;
  return &unit.head;
}

bool TableAdder::measure_one_row(const Term* terms) {
  for (const Term* term = terms; term != nullptr; term = term->next) {
    if (term->table->scores.most + term->more_score != 0) return false;
    head_.taken.cover(term->table->taken.shifted(term->more_taken).within(feasible_));
  }
  head_.scores = {0, 0};
  head_.cells = static_cast<std::uint32_t>(head_.taken.size());
  rows_.resize(1);
  row_starts_.resize(1);
  rows_[0] = head_.taken;
  return true;
}

const Table& TableAdder::measure(const Term* terms) {
  head_ = {.limbs = static_cast<std::uint32_t>(limbs_)};
  if (measure_one_row(terms)) return head_;
  head_.taken = {};
  for (const Term* term = terms; term != nullptr; term = term->next) {
    head_.scores.cover(term->table->scores.shifted(term->more_score));
  }
  rows_.assign(head_.scores.size(), Range{});
  for (const Term* term = terms; term != nullptr; term = term->next) {
    Range* row = rows_.data() + (term->table->scores.least + term->more_score - head_.scores.least);
    for (const Range from : term->table->rows()) {
      (row++)->cover(from.shifted(term->more_taken).within(feasible_));
    }
  }
  row_starts_.resize(rows_.size());
  std::size_t cells = 0;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    row_starts_[row] = cells;
    cells += rows_[row].size();
    head_.taken.cover(rows_[row]);
  }
  if (cells > std::numeric_limits<std::uint32_t>::max()) {
    throw LimitError("a state of the sweep has more than 2^32 counts");
  }
  head_.cells = static_cast<std::uint32_t>(cells);
  return head_;
}

const Table* TableAdder::add(const Term* terms, Arena& arena) {
  auto* const table = new (arena.allocate(head_.bytes())) Table(head_);
  auto* const counts = reinterpret_cast<Word*>(
      std::uninitialized_copy(rows_.begin(), rows_.end(), reinterpret_cast<Range*>(table + 1)));
  if (limbs_ == 0) return table;
  std::uninitialized_fill_n(counts, head_.cells * limbs_, 0);
  for (const Term* term = terms; term != nullptr; term = term->next) add_term(*term, counts);
  return table;
}

void TableAdder::add_term(const Term& term, Word* counts) const {
  const std::size_t from_limbs = term.table->limbs;
  const Word* next = term.table->counts();
  std::size_t row = term.table->scores.least + term.more_score - head_.scores.least;
  for (const Range given : term.table->rows()) {
    const Range moved = given.shifted(term.more_taken);
    if (const Range kept = moved.within(feasible_); !kept.empty()) {
      const auto* from =
          reinterpret_cast<const mp_limb_t*>(next + (kept.least - moved.least) * from_limbs);
      auto* to = reinterpret_cast<mp_limb_t*>(
          counts + (row_starts_[row] + (kept.least - rows_[row].least)) * limbs_);
      if (limbs_ == 1) {
        for (std::size_t cell = 0; cell < kept.size(); ++cell) to[cell] += from[cell];
      } else if (from_limbs == limbs_) {
        // No cell overflows, so a row adds as one long integer.
        mpn_add_n(to, to, from, static_cast<mp_size_t>(kept.size() * limbs_));
      } else {
        for (std::size_t cell = 0; cell < kept.size(); ++cell, to += limbs_, from += from_limbs) {
          mpn_add(to, to, static_cast<mp_size_t>(limbs_), from, static_cast<mp_size_t>(from_limbs));
        }
      }
    }
    next += given.size() * from_limbs;
    ++row;
  }
}

}  // namespace overfit::sweep
