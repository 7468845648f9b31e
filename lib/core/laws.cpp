#include "core/laws.hpp"

#include <algorithm>

#include "core/ranking.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

void check_laws(const Laws& laws) {
  if (!laws.uniform_law) return;
  const OutcomeLaw& uniform = *laws.uniform_law;
  if (uniform.provenance().rule != Rule::discrepancy().name()) {
    throw InputError("the uniform law is that of the rule " + quote(uniform.provenance().rule));
  }
  const ErrorMatrix& matrix = laws.law.matrix();
  bool same =
      uniform.split() == laws.law.split() && uniform.matrix().classifiers() == matrix.classifiers();
  for (std::size_t column = 0; same && column < matrix.classifiers(); ++column) {
    same = std::ranges::equal(matrix.bits(column), uniform.matrix().bits(column));
  }
  if (!same) throw InputError("the two laws are of different matrices or splits");
}

Rule rule_of(const Provenance& source) {
  const std::string& name = source.rule;
  Rule unknown(std::make_shared<const Rule::Definition>(Rule::Definition{name}));
  if (source.engine == learner_engine) return unknown;
  try {
    return Rule::named(name);
  } catch (const InputError&) {
    return unknown;
  }
}

}  // namespace overfit
