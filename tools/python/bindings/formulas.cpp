// Hypergeometric tails and the classical bounds, one to one.
#include "overfit/bounds/classical.hpp"
#include "overfit/exact/hypergeometric.hpp"
#include "overfit/graph/capacity.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {
namespace {

void bind_tails(py::module_& core) {
  py::class_<Split>(core, "Split")
      .def(py::init<Objects, Train>())
      .def("overfitting", &Split::overfitting);
  core.def("split_with_control", [](Train train, long k) { return Split(train, Control{k}); });
  core.def("mass", hypergeometric_mass, WithoutGil());
  core.def("lower_tail", hypergeometric_lower_tail, WithoutGil());
  core.def("upper_tail", hypergeometric_upper_tail, WithoutGil());
}

void bind_penalties(py::module_& core) {
  const py::arg next;
  const py::arg_v bits = py::arg("bits") = Enclosure::default_bits;
  core.def("finite_penalty", finite_penalty, next, next, next, bits);
  core.def("capacity_penalty", capacity_penalty, next, next, next, bits);
  core.def("serfling_penalty", serfling_penalty, next, next, next, bits);
  core.def("occam_penalty", occam_penalty, next, next, next, bits);
  core.def("iid_penalty", iid_penalty, next, next, next, bits);
  core.def("iid_excess_risk", iid_excess_risk, next, next, next, bits);
  core.def("sauer_exponential", sauer_exponential_bound, next, next, bits);
  core.def("sauer_factorial", sauer_factorial_bound, WithoutGil());
  core.def("sauer_sum", sauer_sum, WithoutGil());
  core.def("occam_control_errors", occam_control_errors, WithoutGil());
  core.def("serfling_and_hoeffding", [](Split split, const Integer& count, const Rational& eps) {
    const Enclosure each(count);
    return py::make_tuple(each * serfling_bound(split, eps), each * hoeffding_bound(split, eps));
  });
  core.def(
      "tail_inversion",
      [](Train train, long train_errors, long capacity, const Rational& eta, Job& job) {
        const TailInversion bound = tail_inversion_bound(
            train, train_errors, capacity, eta, {job.optional_integer("--ghost"), job.run()});
        return std::tuple(bound.ghost, bound.marked, bound.risk);
      },
      WithoutGil());
}

void bind_inverses(py::module_& core) {
  core.def("finite_train_size", finite_train_size);
  core.def("capacity_train_size", capacity_train_size);
  core.def("occam_train_size", occam_train_size);
  core.def("iid_train_size", iid_train_size);
  core.def("least_capacity", least_capacity, WithoutGil());
  core.def("serfling_train_size", [](const Rational& eps, const Integer& count, const Rational& eta,
                                     std::optional<long> control) {
    if (!control) return serfling_train_size(eps, count, eta);
    return serfling_train_size(eps, count, eta, Control{*control});
  });
  core.def(
      "exact_occam_train_size",
      [](const Rational& eps, const Rational& rate, const Rational& prior, const Rational& eta,
         Job& job) {
        return exact_occam_train_size(eps, prior, eta,
                                      {job.optional_integer("--control"), rate, job.run()});
      },
      WithoutGil());
  core.def(
      "tail_inversion_train_size",
      [](const Rational& eps, const Rational& rate, long capacity, const Rational& eta, Job& job) {
        return tail_inversion_train_size(eps, rate, capacity, eta,
                                         {job.optional_integer("--ghost"), job.run()});
      },
      WithoutGil());
}

}  // namespace

void bind_formulas(py::module_& core) {
  bind_tails(core);
  bind_penalties(core);
  bind_inverses(core);
}

}  // namespace overfit::python
