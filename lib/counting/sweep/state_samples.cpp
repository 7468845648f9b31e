#include "counting/sweep/state_samples.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <span>

#include "core/bits.hpp"

namespace overfit::sweep {
namespace {

constexpr double fewest_of_a_stratum = 4;
/// Is added to the meetings that are expected and to those that are seen, to damp their noise.
constexpr double meetings_granted = 3;

/// To meet less often than expected is mostly chance.
constexpr double fastest_rise = 1.15;

struct Stratum {
  std::vector<SampledState*> members;
  double size = 0;
};

std::map<std::uint32_t, Stratum> strata_of(StateSamples& samples) {
  std::map<std::uint32_t, Stratum> strata;
  for (SampledState& sampled : samples) {
    Stratum& stratum = strata[sampled.stratum];
    stratum.members.push_back(&sampled);
    stratum.size += sampled.weight();
  }
  return strata;
}

/// Systematic sampling in a random order. Whatever is lighter than `weight` comes to weigh that.
bool draw(std::span<SampledState*> members, std::size_t sample, double weight, Word seed) {
  std::ranges::sort(members, {},
                    [&](const SampledState* s) { return mix_bits(s->state->hash + seed); });
  double position =
      std::ldexp(static_cast<double>(mix_bits(seed + members[0]->stratum) >> 32U), -32);
  bool lost = false;
  for (SampledState* member : members) {
    double& own = member->weights[sample];
    if (own == 0 || own >= weight) continue;
    position += own / weight;
    own = position >= 1 ? weight : 0;
    position -= own > 0 ? 1 : 0;
    lost = true;
  }
  return lost;
}

/// Four steps to an octave.
std::uint32_t log_scale(std::uint64_t value) {
  const unsigned shift = std::bit_width(value / 8);
  return static_cast<std::uint32_t>(4 * shift + (value >> shift));
}

}  // namespace

std::uint32_t stratum_of(const Recurrence& recurrence, Key key) {
  return log_scale(key.size()) << 16U | log_scale(recurrence.remoteness(key));
}

bool thin(StateSamples& samples, const SampleSizes& sizes, Word seed) {
  auto strata = strata_of(samples);
  double wanted = 0;
  for (const auto& [name, stratum] : strata) wanted += std::sqrt(stratum.size);
  const double scale =
      std::min(std::max(sizes.times_the_root * wanted, sizes.fewest_in_all), sizes.most_in_all) /
      wanted;
  bool lost = false;
  for (auto& [name, stratum] : strata) {
    const double kept = std::max(fewest_of_a_stratum, scale * std::sqrt(stratum.size));
    for (const std::size_t sample : {0, 1}) {
      lost |= draw(stratum.members, sample, stratum.size / kept, mix_bits(2 * seed + sample + 1));
    }
  }
  std::erase_if(samples, [](const SampledState& sampled) { return sampled.weight() == 0; });
  return lost;
}

double allow_for_unseen_merges(StateSamples& samples) {
  double before = 0;
  double after = 0;
  for (const auto& [name, stratum] : strata_of(samples)) {
    double expected = meetings_granted;
    double seen = meetings_granted;
    for (const SampledState* member : stratum.members) {
      const auto [first, second] = member->weights;
      expected += (first > 0 ? 0.5 / first : 0) + (second > 0 ? 0.5 / second : 0);
      seen += first > 0 && second > 0 ? 1 : 0;
    }
    for (SampledState* member : stratum.members) {
      for (double& weight : member->weights) {
        if (weight > 1) weight = std::max(1.0, weight * std::min(fastest_rise, expected / seen));
      }
      after += member->weight();
    }
    before += stratum.size;
  }
  return before == 0 ? 1 : after / before;
}

}  // namespace overfit::sweep
