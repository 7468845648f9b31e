// Sums of enclosed terms over the columns, and the term T(m, u, r).
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "bounds/combinatorial/enclosed/cells.hpp"
#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {

/// Item i of a sum is in chunk i modulo this. A chunk takes its items in order, on one thread.
[[nodiscard]] std::size_t chunks_of_sum(const Job& job, std::size_t items);

/// Calls add(item, totals) for each item, on any thread. The roundings are the same on any number.
[[nodiscard]] std::vector<Wide> sum_in_order(
    const Job& job, std::string_view stage, std::size_t items,
    const std::function<void(std::size_t, std::span<Wide>)>& add);

[[nodiscard]] enclosed::Draws draws_of(const Job& job, const enclosed::Chances& chances,
                                       Pinned region);

/// draws.at_most(limit(point)) at each point. The limits never fall.
[[nodiscard]] std::vector<Wide> tails_at(const enclosed::Draws& draws, std::size_t points,
                                         const std::function<long(std::size_t)>& limit);

/// T(m, u, r) / C(L, l) at each point.
[[nodiscard]] std::vector<Wide> pinned_chances(const Job& job, const enclosed::Chances& chances,
                                               Pinned region);
[[nodiscard]] long pinned_chances_cost(const Job& job, Pinned region);

/// The sum of term(region) over the columns. A term may cost as much as `pinned_chances`.
[[nodiscard]] std::vector<Wide> sum_over_groups(
    Job& job, const PinnedGroups& groups, std::string_view stage,
    const std::function<std::vector<Wide>(Pinned)>& term);

[[nodiscard]] Enclosures as_enclosures(const std::vector<Wide>& totals);

/// The sum of T(m, u, r) over the columns, with its form for CCV.
[[nodiscard]] Enclosures enclose_pinned_terms(Job& job, const PinnedGroups& groups,
                                              std::string_view stage);

}  // namespace overfit::combinatorial
