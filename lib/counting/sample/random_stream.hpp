// Random numbers that are the same on every platform, which those of <random>'s distributions
// are not.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/bits.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

/// xoshiro256++ (Blackman and Vigna). Each sample has a stream of its own, so it does not matter
/// how the samples fall into chunks.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::uint64_t sample) {
    // The first two words determine (seed, sample), and the second and third are never both 0.
    constexpr Word golden = 0x9E3779B97F4A7C15;
    const Word key = mix_bits(seed + golden);
    state_[0] = mix_bits(key ^ mix_bits(sample * golden + 1));
    state_[1] = mix_bits(state_[0] + key + golden);
    state_[2] = mix_bits(state_[1] + golden);
    state_[3] = mix_bits(state_[2] + state_[0]);
  }

  Word next() {
    auto& [a, b, c, d] = state_;
    const Word result = std::rotl(a + d, 23) + a;
    const Word shifted = b << 17U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  /// Exactly uniform from 0 to bound - 1, by Lemire's multiply and reject. Requires bound >= 1.
  std::uint32_t below(std::uint32_t bound) {
    while (true) {
      const Word product = (next() >> 32U) * bound;
      const auto fraction = static_cast<std::uint32_t>(product);
      if (fraction >= bound || fraction >= (0U - bound) % bound) return product >> 32U;
    }
  }

  Integer below(const Integer& bound) {
    const std::size_t bits = mpz_sizeinbase(bound.get_mpz_t(), 2);
    while (true) {
      Integer value;
      for (std::size_t bit = 0; bit < bits; ++bit) value = 2 * value + (next() >> 63U);
      if (value < bound) return value;
    }
  }

 private:
  std::array<Word, 4> state_{};
};

}  // namespace overfit
