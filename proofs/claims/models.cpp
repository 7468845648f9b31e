// The model families. Each is built here from its definition, one candidate column at a time.
#include <map>
#include <optional>

#include "overfit/families/families.hpp"
#include "proofs/terms.hpp"
#include "proofs/where.hpp"

namespace overfit::proofs {
namespace {

/// The values of a family's parameters, in the order of their names.
using Shape = std::array<long, 4>;

struct ModelDefinition {
  const char* name;
  std::vector<const char*> parameters;
  bool (*fits)(Shape, long objects);
  bool (*has)(Shape, Mask column);
};

Mask first_objects(long count) { return (Mask{1} << count) - 1; }

/// Whether the column errs on the first `core` objects, and elsewhere only on the next `width`.
bool inside_box(Mask column, long core, long width) {
  return (column & first_objects(core)) == first_objects(core) && column >> (core + width) == 0;
}

/// After the core come `groups` groups of `sides` branches. A column errs on a prefix of at most
/// one branch in each group.
bool on_branches(Mask column, long core, long groups, long sides, long length) {
  if (!inside_box(column, core, groups * sides * length)) return false;
  column >>= core;
  for (long group = 0; group < groups; ++group) {
    long used = 0;
    for (long side = 0; side < sides; ++side, column >>= length) {
      const Mask prefix = column & first_objects(length);
      if ((prefix & (prefix + 1)) != 0 || (prefix != 0 && ++used > 1)) return false;
    }
  }
  return true;
}

bool first_fits(Shape p, long objects) { return p[0] <= objects; }
bool two_fit(Shape p, long objects) { return p[0] + p[1] <= objects; }

template <long Sides>
ModelDefinition lattice_model(const char* name) {
  return {name,
          {"core", "dimension", "length", "height"},
          [](Shape p, long objects) {
            return p[1] * p[2] > 0 && p[0] + Sides * p[1] * p[2] <= objects && p[3] <= p[1] * p[2];
          },
          [](Shape p, Mask a) {
            return on_branches(a, p[0], p[1], Sides, p[2]) && size_of(a) <= p[0] + p[3];
          }};
}

const ModelDefinition single_model{
    "single", {"errors"}, first_fits, [](Shape p, Mask a) { return a == first_objects(p[0]); }};
const ModelDefinition pair_model{
    "pair",
    {"core", "first", "second"},
    [](Shape p, long objects) { return p[1] + p[2] > 0 && p[0] + p[1] + p[2] <= objects; },
    [](Shape p, Mask a) {
      return a == first_objects(p[0] + p[1]) ||
             a == (first_objects(p[0]) | first_objects(p[2]) << (p[0] + p[1]));
    }};
const ModelDefinition layer_model{
    "layer", {"errors"}, first_fits, [](Shape p, Mask a) { return size_of(a) == p[0]; }};
bool interval_fits(Shape p, long objects) { return two_fit(p, objects) && p[2] <= p[1]; }
const ModelDefinition interval_model{
    "interval", {"core", "width", "height"}, interval_fits, [](Shape p, Mask a) {
      return inside_box(a, p[0], p[1]) && size_of(a) <= p[0] + p[2];
    }};
const ModelDefinition interval_layer_model{
    "interval-layer", {"core", "width", "excess"}, interval_fits, [](Shape p, Mask a) {
      return inside_box(a, p[0], p[1]) && size_of(a) == p[0] + p[2];
    }};
bool in_ball(Shape p, Mask a) { return size_of(a ^ first_objects(p[0])) <= p[1]; }
const ModelDefinition ball_model{"ball", {"errors", "radius"}, first_fits, in_ball};
const ModelDefinition ball_layer_model{
    "ball-layer", {"errors", "radius"}, first_fits, [](Shape p, Mask a) {
      return in_ball(p, a) && size_of(a) == p[0];
    }};
const ModelDefinition monotone_chain_model{
    "monotone-chain", {"core", "length"}, two_fit, [](Shape p, Mask a) {
      return on_branches(a, p[0], 1, 1, p[1]);
    }};
const ModelDefinition unimodal_chain_model{
    "unimodal-chain",
    {"core", "length"},
    [](Shape p, long objects) { return p[0] + 2 * p[1] <= objects; },
    [](Shape p, Mask a) { return on_branches(a, p[0], 1, 2, p[1]); }};
const ModelDefinition neighbourhood_model{
    "neighbourhood", {"core", "branches"}, two_fit, [](Shape p, Mask a) {
      return on_branches(a, p[0], 1, p[1], 1);
    }};
const ModelDefinition bundle_model{
    "bundle",
    {"core", "branches", "length"},
    [](Shape p, long objects) { return p[1] * p[2] > 0 && p[0] + p[1] * p[2] <= objects; },
    [](Shape p, Mask a) { return on_branches(a, p[0], 1, p[1], p[2]); }};
const ModelDefinition monotone_lattice_model = lattice_model<1>("monotone-lattice");
const ModelDefinition unimodal_lattice_model = lattice_model<2>("unimodal-lattice");

struct ModelInstance {
  Shape shape{};
  std::map<std::string, long> parameters;
  /// The parameters in words.
  std::string text;
  std::vector<Mask> columns;
};

std::vector<ModelInstance> instances_of(const ModelDefinition& model, long objects) {
  std::vector<ModelInstance> instances;
  for (Shape shape{};;) {
    if (model.fits(shape, objects)) {
      ModelInstance& one = instances.emplace_back(ModelInstance{shape});
      one.text = fmt::format("L = {}", objects);
      for (std::size_t i = 0; i < model.parameters.size(); ++i) {
        one.parameters[model.parameters[i]] = shape[i];
        one.text += fmt::format(", {} {}", model.parameters[i], shape[i]);
      }
      for (Mask a = 0; a <= first_objects(objects); ++a) {
        if (model.has(shape, a)) one.columns.push_back(a);
      }
    }
    std::size_t digit = 0;
    while (digit < model.parameters.size() && ++shape[digit] > objects) shape[digit++] = 0;
    if (digit == model.parameters.size()) return instances;
  }
}

using InstanceCheck = std::function<void(const ModelInstance&, const Partitions&, Judge&)>;

Grid on_every_instance(const ModelDefinition& model, InstanceCheck check) {
  return {"L", 2, 8, "every shape that fits; every l and attainable eps",
          [&model, check = std::move(check)](long objects, Judge& judge) {
            for (const ModelInstance& instance : instances_of(model, objects)) {
              judge.set_size(objects, std::ssize(instance.columns));
              for (const Partitions& on : splits_of(objects)) check(instance, on, judge);
            }
          }};
}

/// Every model has formulas for the three rules of ERM, and some have one for U.
void check_closed_forms(const char* name, const ModelInstance& instance, const Partitions& on,
                        Judge& judge) {
  using enum Learner;
  const Model model(name, Objects{on.objects}, instance.parameters);
  judge.equal(model.classifiers(), instance.columns.size(),
              where("{}; the library's D and the true one", instance.text));
  for (const Learner learner : {pessimistic, optimistic, random, discrepancy}) {
    const Rule rule = rule_of(learner);
    if (learner == discrepancy && !model.has_closed_form(rule)) continue;
    const ClosedForm form = model.closed_form(on.split, rule, on.eps, {}, {.threads = 1});
    const std::vector<Rational> truth = true_curve(instance.columns, on, learner);
    for (std::size_t e = 0; e < truth.size(); ++e) {
      judge.equal(form.curve.at(e).overfitting, truth[e],
                  where("{}, l = {}, eps = {}, {}; formula and enumeration", instance.text,
                        on.train, on.eps[e], rule.name()));
    }
  }
}

Claim closed_form_claim(const ModelDefinition& model, const char* family, const char* source) {
  std::string name = fmt::format("model_{}", model.name);
  std::ranges::replace(name, '-', '_');
  return {.name = name,
          .statement = fmt::format("The library's closed forms give R for {}", family),
          .conditions = "pessimistic, optimistic and random ties; U too, where it has a formula",
          .source = source,
          .check = on_every_instance(model, std::bind_front(check_closed_forms, model.name))};
}

/// N R for pessimistic ERM at the e-th eps, or nothing outside the formula's conditions.
using CountFormula = std::optional<long> (*)(Shape, const Partitions&, std::size_t e);

Grid formula_grid(const ModelDefinition& model, CountFormula formula) {
  return on_every_instance(
      model, [=](const ModelInstance& one, const Partitions& on, Judge& judge) {
        const std::vector<Rational> truth = true_curve(one.columns, on, Learner::pessimistic);
        for (std::size_t e = 0; e < truth.size(); ++e) {
          const std::optional<long> count = formula(one.shape, on, e);
          if (!count) continue;
          judge.equal(ratio(*count, on.count), truth[e],
                      where("{}, l = {}, eps = {}; formula and enumeration", one.text, on.train,
                            on.eps[e]));
        }
      });
}

/// `Sign` is that of j in max(0, e - w + j).
template <long Sign>
std::optional<long> interval_layer_count(Shape p, const Partitions& on, std::size_t e) {
  const auto [core, width, excess, unused] = p;
  long count = 0;
  for (long j = 0; j <= width; ++j) {
    const long allowed = on.threshold[core + excess][e] - std::max(0L, excess - width + Sign * j);
    count += choose(width, j) * subsets(on.objects - width, on.train - j, core, allowed);
  }
  return count;
}

template <bool Corrected>
std::optional<long> ball_layer_count(Shape p, const Partitions& on, std::size_t e) {
  const long m = p[0];
  if (on.eps[e] * on.control > m || (Corrected && m > on.objects - on.eps[e] * on.train)) return 0;
  return subsets(on.objects, on.train, m, on.threshold[m][e] + p[1] / 2);
}

/// Z(S, F, excess) = G(L - S - F, l - F, c, s(c + excess)).
long branch_count(const Partitions& on, std::size_t e, long core, long in_control, long in_training,
                  long excess) {
  return subsets(on.objects - in_control - in_training, on.train - in_training, core,
                 on.threshold[core + excess][e]);
}

template <bool Corrected>
std::optional<long> simplex_count(Shape p, const Partitions& on, std::size_t e) {
  const auto [core, h, n, height] = p;
  if (height != n || (Corrected && h > 1 && n < on.control)) return std::nullopt;
  long count = 0;
  for (long x = 0; x <= std::min(n, on.control); ++x) {
    count += choose(h + x - 1, x) * branch_count(on, e, core, x, x < n ? h : 0, x);
  }
  return count;
}

std::optional<long> long_unimodal_count(Shape p, const Partitions& on, std::size_t e) {
  if (p[1] < on.control) return std::nullopt;
  const auto z = std::bind_front(branch_count, std::cref(on), e, p[0]);
  long count = z(0, 2, 0);
  for (long x = 1; x <= on.control; ++x)
    count += 2 * z(x, 1, x) - z(2 * x, 1, x) - z(2 * x + 1, 1, x);
  return count;
}

}  // namespace

Claims model_claims() {
  const std::string box =
      "For a layer of an interval, N R counts the partitions with i training "
      "errors in the core and j objects of the interval in training, where ";
  const std::string ball =
      "For the central layer of a ball, N R = G(L, l, m, s(m) + floor(rho / 2))";
  const std::string simplex =
      "The splitting-connectivity bound is exact for the monotone lattice of "
      "dimension h that is cut at the length n of its branches";
  const std::string frey = "Frey 2013; Frey and Tolstikhin 2013";
  const std::string botov = "Botov, in Vorontsov 2011, Theorem 11.3";
  return {
      closed_form_claim(single_model, "one column", "Vorontsov 2010"),
      closed_form_claim(pair_model, "two columns", "Vorontsov 2009, 2010"),
      closed_form_claim(layer_model, "a layer of the cube", "Vorontsov 2010"),
      closed_form_claim(interval_model, "an interval of the cube", "Vorontsov 2010"),
      closed_form_claim(interval_layer_model, "a layer of an interval", "Frey 2013; corrected"),
      closed_form_claim(ball_model, "a Hamming ball",
                        "Vorontsov, Frey and Tolstikhin 2011; extended"),
      closed_form_claim(ball_layer_model, "the central layer of a ball", "Frey 2013; corrected"),
      closed_form_claim(monotone_chain_model, "a monotone chain", "Vorontsov 2010; Frey 2013"),
      closed_form_claim(unimodal_chain_model, "a unimodal chain", "Vorontsov 2010; extended"),
      closed_form_claim(neighbourhood_model, "a unit neighbourhood", "Vorontsov 2010; Frey 2013"),
      closed_form_claim(bundle_model, "a bundle of chains", "Frey 2013; extended"),
      closed_form_claim(monotone_lattice_model, "a monotone lattice of any height",
                        "derived, after Frey 2013 and Botov, in Vorontsov 2011"),
      closed_form_claim(unimodal_lattice_model, "a unimodal lattice of any height",
                        "derived, after Frey 2013"),
      {.name = "interval_layer",
       .statement = box + "i + max(0, e - w + j) <= s(c + e)",
       .source = frey + "; corrected",
       .check = formula_grid(interval_layer_model, interval_layer_count<1>)},
      {.name = "interval_layer_printed",
       .statement = box + "i + max(0, e - w - j) <= s(c + e)",
       .source = frey + "; as printed",
       .check = formula_grid(interval_layer_model, interval_layer_count<-1>),
       .expected = false},
      {.name = "ball_layer",
       .statement = ball + " if eps k <= m <= L - eps l, and 0 otherwise",
       .source = frey + "; corrected",
       .check = formula_grid(ball_layer_model, ball_layer_count<true>)},
      {.name = "ball_layer_printed",
       .statement = ball + " if eps k <= m, and 0 otherwise",
       .source = frey + "; as printed",
       .check = formula_grid(ball_layer_model, ball_layer_count<false>),
       .expected = false},
      {.name = "simplex_lattice",
       .statement = simplex,
       .conditions = "pessimistic ERM; h = 1 or n >= k",
       .source = botov + "; corrected",
       .check = formula_grid(monotone_lattice_model, simplex_count<true>)},
      {.name = "simplex_lattice_printed",
       .statement = simplex + ", for every h and n",
       .conditions = "pessimistic ERM",
       .source = botov + "; as printed",
       .check = formula_grid(monotone_lattice_model, simplex_count<false>),
       .expected = false},
      {.name = "long_unimodal_chain",
       .statement = "For a unimodal chain, N R = Z(0, 2, 0) plus the sum of 2 Z(e, 1, e) - "
                    "Z(2 e, 1, e) - Z(2 e + 1, 1, e) over e from 1 to k",
       .conditions = "pessimistic ERM; branches of length at least k; "
                     "Z(S, F, e) = G(L - S - F, l - F, c, s(c + e))",
       .source = "Vorontsov 2010",
       .check = formula_grid(unimodal_chain_model, long_unimodal_count)},
  };
}

}  // namespace overfit::proofs
