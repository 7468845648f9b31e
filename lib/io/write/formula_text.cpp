#include <fmt/core.h>

#include <span>
#include <string>
#include <vector>

#include "overfit/io/write_formulas.hpp"

namespace overfit {
namespace {

using Factors = std::span<const Formula::Factor>;

struct Notation {
  bool is_latex;

  [[nodiscard]] std::string raised(const std::string& base, long power) const {
    if (power <= 1) return power == 0 ? "" : base;
    return is_latex ? fmt::format("{}^{{{}}}", base, power) : fmt::format("{}**{}", base, power);
  }

  /// The parts that are not empty; "1" if none is.
  [[nodiscard]] std::string product(const std::vector<std::string>& parts) const {
    std::string text;
    for (const std::string& part : parts) {
      if (!part.empty() && !text.empty()) text += is_latex ? ' ' : '*';
      text += part;
    }
    return text.empty() ? "1" : text;
  }

  [[nodiscard]] std::string sum(const std::vector<Formula::Term>& terms) const {
    std::string text;
    for (const Formula::Term& term : terms) {
      if (!text.empty()) text += term.coefficient < 0 ? " - " : " + ";
      const Integer size = abs(term.coefficient);
      text += product({size == 1 ? "" : size.get_str(),
                       raised(is_latex ? "\\ell" : "l", term.train_power),
                       raised("k", term.control_power)});
    }
    return text;
  }

  /// A part for the number unless it is 1, and one for each factor or falling power.
  [[nodiscard]] std::vector<std::string> parts(const Integer& number, Factors factors) const {
    std::vector<std::string> texts;
    if (number != 1) texts.push_back(number.get_str());
    while (!factors.empty()) {
      const Formula::Factor& factor = factors.front();
      const std::string base =
          factor.terms.size() > 1 ? "(" + sum(factor.terms) + ")" : sum(factor.terms);
      const std::size_t run = is_latex ? falling_run(factors) : 1;
      texts.push_back(run >= 3 ? fmt::format("{}^{{\\underline{{{}}}}}", base, run)
                               : raised(base, factor.power));
      factors = factors.subspan(run >= 3 ? run : 1);
    }
    return texts;
  }

  /// How many of the first factors are x, x - 1, x - 2, and so on.
  [[nodiscard]] std::size_t falling_run(Factors factors) const {
    std::vector<Formula::Term> next = factors.front().terms;
    if (next.back().train_power + next.back().control_power > 0) next.push_back({0});
    std::size_t run = 1;
    for (; factors.front().power == 1 && run < factors.size(); ++run) {
      --next.back().coefficient;
      if (factors[run].power != 1 || sum(factors[run].terms) != sum(next)) break;
    }
    return run;
  }
};

}  // namespace

std::string formula_text(const Formula& formula) {
  const Notation text{false};
  const auto over = text.parts(formula.coefficient.get_den(), formula.denominator);
  const std::string top =
      (formula.coefficient < 0 ? "-" : "") +
      text.product(text.parts(abs(formula.coefficient.get_num()), formula.numerator));
  if (over.size() <= 1) return over.empty() ? top : top + "/" + over.front();
  return top + "/(" + text.product(over) + ")";
}

std::string formula_latex(const Formula& formula) {
  // TeX cannot break a line inside a fraction.
  constexpr std::size_t longest_numerator = 100;
  const Notation latex{true};
  const auto side = [&](const Integer& number, Factors factors) {
    const bool alone = number == 1 && factors.size() == 1 && factors.front().power == 1;
    return alone ? latex.sum(factors.front().terms) : latex.product(latex.parts(number, factors));
  };
  const char* sign = formula.coefficient < 0 ? "-" : "";
  const Integer size = abs(formula.coefficient.get_num());
  const std::string top = latex.product(latex.parts(size, formula.numerator));
  const std::string over = side(formula.coefficient.get_den(), formula.denominator);
  if (over == "1") return sign + top;
  if (top.size() > longest_numerator)
    return fmt::format("{}\\frac{{1}}{{{}}} \\cdot {}", sign, over, top);
  return fmt::format("{}\\frac{{{}}}{{{}}}", sign, side(size, formula.numerator), over);
}

}  // namespace overfit
