#include "verify/moves.hpp"

namespace overfit::verify {
namespace {

SmallFamily with_column_replaced(const SmallFamily& family, std::size_t index, Mask column) {
  SmallFamily changed{family.objects};
  for (std::size_t a = 0; a < family.size; ++a) {
    changed.insert(a == index ? column : family.masks[a]);
  }
  return changed;
}

}  // namespace

SmallFamily random_family(long objects, RandomStream& random) {
  // Small families are likelier: sums over many columns are seldom tight.
  const std::uint32_t most = 4U << random.below(4);
  const std::uint32_t draws = 1 + random.below(most);
  const std::uint32_t eighths = 1 + random.below(7);
  const bool connected = random.below(2) == 0;
  SmallFamily family{objects};
  for (std::uint32_t draw = 0; draw < draws; ++draw) {
    Mask column = 0;
    if (connected && draw > 0) {
      column = family.masks[random.below(family.size)];
      column ^= Mask{1} << random.below(objects);
    } else {
      for (long i = 0; i < objects; ++i) column |= (random.below(8) < eighths ? 1U : 0U) << i;
    }
    family.insert(column);
  }
  return family;
}

SmallFamily random_neighbour(const SmallFamily& family, RandomStream& random) {
  const std::size_t index = random.below(family.size);
  const Mask flipped = family.masks[index] ^ Mask { 1 } << random.below(family.objects);
  const std::uint32_t move = random.below(4);
  if (move == 0 && family.size > 1) return family.without_column(index);
  if (move != 1) return with_column_replaced(family, index, flipped);
  SmallFamily larger = family;
  larger.insert(flipped);
  return larger;
}

std::vector<SmallFamily> simpler_families(const SmallFamily& family) {
  std::vector<SmallFamily> simpler;
  for (long i = 0; i < family.objects && family.objects > 1; ++i) {
    simpler.push_back(family.without_object(i));
  }
  for (std::size_t a = 0; a < family.size && family.size > 1; ++a) {
    simpler.push_back(family.without_column(a));
  }
  for (std::size_t a = 0; a < family.size; ++a) {
    for (Mask rest = family.masks[a]; rest != 0; rest &= rest - 1) {
      simpler.push_back(with_column_replaced(family, a, family.masks[a] ^ (rest & -rest)));
    }
  }
  return simpler;
}

}  // namespace overfit::verify
