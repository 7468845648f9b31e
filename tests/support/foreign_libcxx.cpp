// What the tests take from libraries that a Linux distribution builds only for libstdc++: seeded
// properties, here without shrinking, and the printing of GMP's numbers.
#ifdef OVERFIT_FOREIGN_LIBCXX

#include <gtest/gtest.h>

#include <random>

#include "support/property.hpp"

std::ostream& operator<<(std::ostream& out, mpz_srcptr number) {
  return out << mpz_class(number).get_str();
}
std::ostream& operator<<(std::ostream& out, mpq_srcptr number) {
  return out << mpq_class(number).get_str();
}

namespace overfit::test {
namespace {

std::mt19937_64 generator;

}  // namespace

void for_all(int cases, const std::function<void()>& property) {
  for (int seed = 0; seed < cases && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    generator.seed(seed);
    property();
  }
}

long draw(long least, long most) { return std::uniform_int_distribution(least, most)(generator); }

void log_drawn(const std::string& /*line*/) {}

}  // namespace overfit::test

#endif
