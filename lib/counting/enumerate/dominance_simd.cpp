#include "counting/enumerate/dominance.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counting/enumerate/dominance_simd.cpp"
// The scalar target is compiled too, so that the tests can run it.
#define HWY_COMPILE_ALL_ATTAINABLE
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace overfit::enumeration::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void mark_all(Lineup lineup, std::size_t leader, std::uint8_t draws_left) {
  const hn::CappedTag<std::uint8_t, Lineup::padding> d;
  const auto leader_score = hn::Set(d, lineup.scores[leader]);
  const auto most_lost = hn::Set(d, draws_left);
  const std::uint8_t* const margin_needed = lineup.margin_needed + lineup.size - leader;
  for (std::size_t i = 0; i < lineup.size; i += hn::Lanes(d)) {
    auto lost = hn::Zero(d);
    for (std::size_t p = 0; p < lineup.planes; ++p) {
      const std::uint8_t* const plane = lineup.marks + p * lineup.size;
      const auto only_leader = hn::AndNot(hn::LoadU(d, plane + i), hn::Set(d, plane[leader]));
      lost = hn::Add(lost, hn::PopulationCount(only_leader));
    }
    const auto worst =
        hn::Add(hn::Add(leader_score, hn::Min(lost, most_lost)), hn::LoadU(d, margin_needed + i));
    const auto beats = hn::Eq(hn::Min(worst, hn::LoadU(d, lineup.scores + i)), worst);
    hn::StoreU(hn::Or(hn::LoadU(d, lineup.beaten + i), hn::VecFromMask(d, beats)), d,
               lineup.beaten + i);
  }
}

}  // namespace overfit::enumeration::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overfit::enumeration {

HWY_EXPORT(mark_all);

void mark_dominated(const Lineup& lineup, std::size_t leader, std::uint8_t draws_left) {
  HWY_DYNAMIC_DISPATCH(mark_all)(lineup, leader, draws_left);
}

}  // namespace overfit::enumeration
#endif
