// A bundle of monotone chains, with its special cases (Vorontsov 2010; Frey 2013).
#include "exact/urn.hpp"
#include "families/models/branches.hpp"

namespace overfit::models {
namespace {

class BundleFamily final : public Family {
 public:
  explicit BundleFamily(Branches shape) : shape_(shape) {}

  [[nodiscard]] Integer classifiers() const override { return 1 + shape_.sides * shape_.length; }
  [[nodiscard]] long least_errors() const override { return shape_.core; }

  void columns(Column blank, const ColumnSink& emit) const override { shape_.columns(blank, emit); }

  [[nodiscard]] bool covers(Choice choice) const override {
    return choice != Choice::discrepancy || shape_.sides == 1;
  }

  void count(Choice choice, CurveTally& tally) const override {
    if (choice == Choice::discrepancy) return count_uniform_on_chain(shape_, tally);
    if (choice == Choice::optimistic || shape_.length == 0) {
      return count_by_excess(shape_.core, {}, tally);
    }
    if (choice == Choice::random) return count_random_on_bundle(shape_, tally);

    // With q^s for "s given objects lie in control", no prefix passes e on (1 - q^(e+1))^h.
    const auto terms = static_cast<double>((shape_.core + 1) * (shape_.sides + 1) * shape_.length);
    tally.afford({.steps = 4 * terms, .products = terms * shape_.sides / tally.split().objects()});
    const std::vector<Integer> of_sides = binomial_row(shape_.sides, shape_.sides);
    std::vector<std::vector<ControlTerm>> by_excess(
        std::min(shape_.length, tally.split().control()));
    for (long e = 0; e < std::ssize(by_excess); ++e) {
      for (long j = 1; j <= shape_.sides; ++j) {
        const Integer factor = j % 2 == 0 ? of_sides[j] : -of_sides[j];
        by_excess[e].push_back({j * (e + 1), factor});
        by_excess[e].push_back({j * e, -factor});
      }
    }
    count_by_excess(shape_.core, by_excess, tally);
  }

  [[nodiscard]] std::vector<Rational> chosen(Choice choice, Split split) const override {
    if (shape_.sides != 1 || choice == Choice::discrepancy) return {};
    std::vector<Rational> shares(shape_.length + 1);
    shares[0] = 1;
    if (choice == Choice::optimistic) return shares;
    // Of the partitions with the first e objects of the branch in control, some have the next too.
    for (long e = 0; e < std::min(shape_.length, split.control()); ++e) {
      shares[e + 1] = shares[e] * ratio(split.control() - e, split.objects() - e);
      shares[e] -= shares[e + 1];
    }
    for (long e = shape_.length; choice == Choice::random && e >= 0; --e) {
      shares[e] /= e + 1;
      if (e < shape_.length) shares[e] += shares[e + 1];
    }
    return shares;
  }

 private:
  Branches shape_;
};

FamilyPointer given_bundle(const Given& given, long branches, long length, const char* formula) {
  const long core = given.size("core");
  given.check_fit(core + branches * length, formula);
  return make_bundle(core, branches, length);
}

ModelParameter chain_length() { return {"length", "Steps in a chain, each adding one error"}; }

}  // namespace

FamilyPointer make_bundle(long core, long branches, long length) {
  if (branches == 0 || length == 0)
    return std::make_unique<BundleFamily>(Branches{core, 1, 1, 0, 0});
  return std::make_unique<BundleFamily>(Branches{core, 1, branches, length, length});
}

Entry monotone_chain_entry() {
  return {{"monotone-chain",
           "Each column is the one before with one more error",
           {core_parameter(), chain_length()},
           {{"core", 2}, {"length", 8}}},
          [](const Given& given) {
            return given_bundle(given, 1, given.size("length"), "core + length");
          }};
}

Entry unimodal_chain_entry() {
  return {{"unimodal-chain",
           "Two monotone chains from one best column",
           {core_parameter(), chain_length()},
           {{"core", 2}, {"length", 8}}},
          [](const Given& given) {
            return given_bundle(given, 2, given.size("length"), "core + 2 * length");
          }};
}

Entry neighbourhood_entry() {
  return {{"neighbourhood",
           "A best column, and columns with one more error each",
           {core_parameter(), {"branches", "Columns besides the best"}},
           {{"core", 2}, {"branches", 8}}},
          [](const Given& given) {
            return given_bundle(given, given.size("branches"), 1, "core + branches");
          }};
}

Entry bundle_entry() {
  return {{"bundle",
           "Any number of monotone chains from one best column",
           {core_parameter(), {"branches", "The number of chains"}, chain_length()},
           {{"core", 2}, {"branches", 3}, {"length", 4}}},
          [](const Given& given) {
            const long branches = given.size("branches");
            return given_bundle(given, branches, given.size("length"), "core + branches * length");
          }};
}

namespace {

// The uniform functional of a monotone chain. Column j errs on the first j objects, so a partition
// is a lattice path, and some column overfits if the path touches a staircase.

/// Counts each path where it first touches.
Integer paths_touching(const Branches& chain, long bar, const CurveTally& tally) {
  const Split split = tally.split();
  const long end = chain.core + chain.length;
  // A path with more training errors than this can never touch.
  const long highest = tally.most_train_errors(bar, end);
  if (highest < 0) return 0;
  std::vector<Integer> untouched = binomial_row(chain.core, highest);
  untouched.resize(highest + 1);

  long lowest = tally.most_train_errors(bar, chain.core) + 1;
  Integer touching;
  for_each_draw({split.objects(), chain.core, split.train()}, 1, [&](long t, const Integer& ways) {
    if (t < lowest) touching += ways;
  });
  for (long j = chain.core + 1; j <= end; ++j) {
    tally.check_stop();
    for (long t = std::min(j, highest); t > lowest; --t) untouched[t] += untouched[t - 1];
    for (; lowest <= tally.most_train_errors(bar, j); ++lowest) {
      add_product(touching, untouched[lowest],
                  binomial(split.objects() - j, split.train() - lowest));
    }
  }
  return touching;
}

}  // namespace

void count_uniform_on_chain(const Branches& chain, CurveTally& tally) {
  const std::vector<long>& bars = tally.bars();
  Effort effort;
  for (const long bar : bars) {
    const long highest = tally.most_train_errors(bar, chain.core + chain.length);
    const long rise = highest - tally.most_train_errors(bar, chain.core);
    effort.steps += static_cast<double>(chain.length * rise) / 4 + 3.0 * chain.core;
    effort.products += 20.0 * static_cast<double>(rise);
  }
  tally.afford(effort);
  std::vector<Integer> touching(bars.size());
  tally.in_parallel(std::ssize(bars),
                    [&](long i) { touching[i] = paths_touching(chain, bars[i], tally); });
  tally.add_curve(touching);
}

}  // namespace overfit::models
