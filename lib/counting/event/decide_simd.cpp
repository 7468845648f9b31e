#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "counting/event/decide.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counting/event/decide_simd.cpp"
// It counts the bits of a lane in one instruction.
#define HWY_WANT_AVX3_DL
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace overfit::event::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using Tag = hn::CappedTag<std::int32_t, entry_block>;
using Ints = hn::Vec<Tag>;

/// A potential that no distance brings into play.
constexpr std::int32_t far = 1 << 29;

HWY_INLINE Ints bit_counts(Ints bits) {
  return hn::BitCast(Tag(), hn::PopulationCount(hn::BitCast(hn::RebindToUnsigned<Tag>(), bits)));
}

/// `FixedLanes` is the number of lanes, or 0 for any.
template <std::size_t FixedLanes>
class Decider {
 public:
  HWY_INLINE explicit Decider(const Decision& decision)
      : size_(decision.entries.size()),
        lanes_(FixedLanes > 0 ? FixedLanes : decision.lanes),
        stride_(decision.stride),
        index_bits_(static_cast<int>(decision.index_bits)),
        scratch_(decision.scratch) {
    const std::uint32_t mask = (1U << decision.index_bits) - 1;
    const std::uint32_t first_forbidden = decision.wanted;
    const sweep::Entry* const entries = decision.entries.data();
    const std::uint32_t* const records = decision.records;
    for (std::size_t i = 0; i < size_; ++i) {
      const std::uint32_t number = entries[i] & mask;
      const std::uint32_t* const record = records + number * (1 + lanes_);
      wanted_ += number < first_forbidden ? 1 : 0;
      erring_ += record[0] & 1U;
      array(heads)[i] = static_cast<std::int32_t>(record[0]);
      array(budgets)[i] = static_cast<std::int32_t>(entries[i] >> index_bits_);
      for (std::size_t w = 0; w < lanes_; ++w)
        array(rest + w)[i] = static_cast<std::int32_t>(record[1 + w]);
    }
    for (std::size_t at = 0; at < size_; at += hn::Lanes(d_)) {
      Ints count = hn::Zero(d_);
      for (std::size_t w = 0; w < lanes_; ++w)
        count = hn::Add(count, bit_counts(load(rest + w, at)));
      const Ints potential = hn::Sub(count, hn::ShiftLeft<1>(load(budgets, at)));
      const auto errs = hn::TestBit(load(heads, at), all(1));
      store(counts, at, count);
      store(potentials, at, potential);
      store(if_erring, at, hn::IfThenElse(errs, potential, all(far)));
      store(if_right, at, hn::IfThenElse(errs, all(far), potential));
      store(outweighed, at, all(-1));
    }
  }

  /// Only a pair that differs on the object changes. To take it can make the one that errs imply
  /// the other, and to skip it the reverse. A forbidden budget outweighs any, a wanted one only
  /// its like.
  HWY_INLINE void mark_outweighed() {
    if (erring_ == 0 || erring_ == size_) return;
    for (std::size_t at = 0; at < size_; at += hn::Lanes(d_)) {
      Ints by_erring = all(far);
      Ints by_right = all(far);
      const Ints head = hn::And(load(heads, at), all(1));
      const auto errs = hn::Eq(head, all(1));
      const auto nearest = [&](std::size_t begin, std::size_t end) HWY_ATTR {
        for (std::size_t i = begin; i < end; ++i) {
          const Ints apart = distance(i, at);
          by_erring = hn::Min(by_erring, hn::Add(apart, all(array(if_erring)[i])));
          by_right = hn::Min(by_right, hn::Add(apart, all(array(if_right)[i])));
        }
        pairs_ += end - begin;
        return hn::IfThenElse(errs, by_right, by_erring);
      };
      Ints least = nearest(wanted_, size_);
      if (at < wanted_) least = hn::IfThenElse(first(wanted_, at), nearest(0, wanted_), least);
      const Ints own = hn::Add(load(potentials, at), hn::ShiftLeft<1>(head));
      store(outweighed, at, hn::IfThenElse(hn::Gt(least, own), all(-1), head));
    }
  }

  HWY_INLINE void follow(std::int32_t took, Remainder& way) {
    way.can_hold = false;
    if (way.to_take < 0 || way.to_skip < 0) return;
    bool is_sure = wanted_ == 0;
    std::size_t hopes = 0;
    for (std::size_t at = 0; at < size_; at += hn::Lanes(d_)) {
      const Ints budget = budget_after(took, at);
      const Ints count = load(counts, at);
      const auto sure =
          hn::AndNot(hn::Lt(budget, hn::Min(count, all(way.to_take))), first(size_, at));
      if (!hn::AllFalse(d_, hn::AndNot(first(wanted_, at), sure))) return;
      is_sure |= !hn::AllFalse(d_, sure);
      const auto dead =
          hn::Or(hn::Lt(budget, hn::Max(hn::Zero(d_), hn::Sub(count, all(way.to_skip)))),
                 hn::Eq(load(outweighed, at), all(took)));
      const auto kept = hn::AndNot(dead, first(size_, at));
      store(live, at, hn::VecFromMask(d_, kept));
      if (at >= wanted_) continue;
      hopes += pack(places(at), hn::And(kept, first(wanted_, at)), array(hopeful) + hopes);
    }
    if (!is_sure && hopes == 0) return;
    way.can_hold = true;
    auto* const entries = reinterpret_cast<std::int32_t*>(way.entries);
    std::size_t size = 0;
    for (std::size_t at = 0; at < size_; at += hn::Lanes(d_)) {
      auto kept = hn::MaskFromVec(load(live, at));
      if (is_sure) {
        kept = hn::AndNot(first(wanted_, at), kept);
      } else if (wanted_ < std::min(size_, at + hn::Lanes(d_))) {
        const auto matters = hn::Lt(least_overlap(took, hopes, at), all(2 * way.to_skip + 1));
        kept = hn::And(kept, hn::Or(first(wanted_, at), matters));
      }
      const Ints entry = hn::Or(hn::ShiftLeftSame(budget_after(took, at), index_bits_),
                                hn::ShiftRight<1>(load(heads, at)));
      size += pack(entry, kept, entries + size);
    }
    way.size = size;
    if (!is_sure && wanted_ < size_) overlaps_ += hopes;
  }

  /// Reckoned for blocks of `entry_block`, whatever the vectors are.
  [[nodiscard]] std::uint64_t operations() const {
    const std::size_t forbidden = size_ - wanted_;
    const std::size_t pairs =
        pairs_ == 0 ? 0 : forbidden * blocks(size_) + wanted_ * blocks(wanted_);
    return 40 + size_ * (2 + lanes_) / 2 +
           (pairs + overlaps_ * blocks(forbidden)) * (1 + lanes_) / 3;
  }

 private:
  enum Array : std::size_t {
    heads,
    budgets,
    counts,
    potentials,
    if_erring,
    if_right,
    outweighed,
    live,
    hopeful,
    rest
  };
  static_assert(rest == scratch_arrays);

  static std::size_t blocks(std::size_t count) { return (count + entry_block - 1) / entry_block; }
  HWY_INLINE std::int32_t* array(std::size_t which) const { return scratch_ + which * stride_; }
  HWY_INLINE Ints load(std::size_t which, std::size_t at) const {
    return hn::LoadU(d_, array(which) + at);
  }
  HWY_INLINE void store(std::size_t which, std::size_t at, Ints values) const {
    hn::StoreU(values, d_, array(which) + at);
  }
  HWY_INLINE Ints all(std::int64_t value) const {
    return hn::Set(d_, static_cast<std::int32_t>(value));
  }
  /// The entry of each lane, from `at` on. No vector can be a member: under SVE it has no size.
  HWY_INLINE Ints places(std::size_t at) const { return hn::Add(hn::Iota(d_, 0), all(at)); }
  /// The lanes from `at` on that are among the first `count` entries.
  HWY_INLINE hn::Mask<Tag> first(std::size_t count, std::size_t at) const {
    return hn::Lt(places(at), all(count));
  }
  HWY_INLINE std::size_t pack(Ints values, hn::Mask<Tag> kept, std::int32_t* to) const {
    hn::StoreU(hn::Compress(values, kept), d_, to);
    return hn::CountTrue(d_, kept);
  }

  HWY_INLINE Ints budget_after(std::int32_t took, std::size_t at) const {
    return hn::Sub(load(budgets, at), hn::And(load(heads, at), all(took)));
  }

  HWY_INLINE Ints distance(std::size_t i, std::size_t at) const {
    Ints sum = hn::Zero(d_);
    for (std::size_t w = 0; w < lanes_; ++w) {
      sum = hn::Add(sum, bit_counts(hn::Xor(load(rest + w, at), all(array(rest + w)[i]))));
    }
    return sum;
  }

  /// The least p' + d + p over the wanted budgets that can still hold.
  HWY_INLINE Ints least_overlap(std::int32_t took, std::size_t hopes, std::size_t at) const {
    Ints least = all(far);
    for (std::size_t hope = 0; hope < hopes; ++hope) {
      const std::int32_t i = array(hopeful)[hope];
      least = hn::Min(least, hn::Add(distance(i, at),
                                     all(array(potentials)[i] + 2 * (array(heads)[i] & took))));
    }
    return hn::Add(least, hn::Sub(load(counts, at), hn::ShiftLeft<1>(budget_after(took, at))));
  }

  Tag d_;
  std::size_t size_;
  std::size_t lanes_;
  std::size_t stride_;
  int index_bits_;
  std::int32_t* scratch_;
  std::size_t wanted_ = 0;
  std::size_t erring_ = 0;
  std::size_t pairs_ = 0;
  std::size_t overlaps_ = 0;
};

template <std::size_t FixedLanes>
std::uint64_t decide_with(Decision& decision) {
  Decider<FixedLanes> decider(decision);
  decider.mark_outweighed();
  for (const std::int32_t took : {0, 1}) decider.follow(took, decision.ways[took]);
  return decider.operations();
}

}  // namespace

std::uint64_t decide_in_lanes(Decision& decision) {
  if (decision.lanes == 1) return decide_with<1>(decision);
  return decision.lanes == 2 ? decide_with<2>(decision) : decide_with<0>(decision);
}

}  // namespace overfit::event::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overfit::event {

HWY_EXPORT(decide_in_lanes);

std::uint64_t decide(Decision& decision) { return HWY_DYNAMIC_DISPATCH(decide_in_lanes)(decision); }

}  // namespace overfit::event
#endif
