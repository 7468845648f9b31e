#include "analysis/strongest_law.hpp"

#include <algorithm>
#include <utility>

#include "analysis/exact_tails.hpp"
#include "analysis/leading_columns.hpp"
#include "core/bits.hpp"
#include "core/work.hpp"
#include "counting/planner.hpp"
#include "counting/sample/deep_tail.hpp"
#include "counting/sample/sample.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

CountOptions within_seconds(CountOptions options, long seconds) {
  options.max_work_seconds = seconds;
  return options;
}

/// The sizes that can be counted, ascending. The whole limit goes only into a count that makes an
/// enclosure useful, or is needed for its sixth digit.
std::vector<std::size_t> leading_sizes(const LeadingColumns& columns,
                                       const AnalysisOptions& options) {
  const bool samples = options.accept == Accept::estimate;
  const std::size_t useful = columns.needed_for(ratio(1, samples ? 100 : 2));
  const std::size_t sharp = columns.needed_for(ratio(1, 1'000'000'000));
  const std::size_t ample = columns.needed_for(Rational(1) >> 70);
  const CountOptions cheaply =
      within_seconds(options.counting, small_share_of_work(options.counting));

  std::vector<std::size_t> sizes;
  const auto add = [&](std::size_t size, const CountOptions& limits) {
    const bool fits = size < columns.contenders() && columns.fit(size, limits);
    if (fits) sizes.push_back(size);
    return fits;
  };
  // Beside a sample, a long count pays only where a few columns decide.
  constexpr std::size_t few = 64;
  if (!add(useful, samples && useful > few ? cheaply : options.counting) &&
      (samples || !add(1, cheaply)))
    return {};
  for (std::size_t size = sizes.back(); size < ample; size = sizes.back()) {
    const std::size_t goal = size < sharp ? sharp : ample;
    const bool pays = size >= useful && size < sharp;
    if (!add(size < 8 ? size + 1 : std::min(2 * size, goal), pays ? options.counting : cheaply))
      break;
  }
  return sizes;
}

/// Returns the chance that is left to the other columns.
Rational count_leading_columns(const Analysis& analysis, const Rule& rule, PartialLaw& partial) {
  const CountOptions& limits = analysis.options.counting;
  const LeadingColumns columns(analysis.matrix, analysis.split, rule, limits.run);
  columns.take_first(partial);
  CountOptions options = limits;
  for (auto sizes = leading_sizes(columns, analysis.options); !sizes.empty(); sizes.pop_back()) {
    try {
      columns.count(sizes.back(), options, partial);
      break;
    } catch (const LimitError&) {
      options.max_work_seconds = small_share_of_work(limits);  // The forecast was too low.
    }
  }
  Rational width;
  for (const Rational& chance : partial.chances) width += chance;
  return width;
}

/// As many of the samples as fit.
void draw_samples(const Analysis& analysis, const LawQuestion& question, KnownLaw& known) try {
  CountOptions options = analysis.options.counting;
  options.engine = Engine::sample;
  const CountingJob job = counting_job(analysis.matrix, analysis.split, question.rule);
  long& samples = options.sampling.samples;
  const long asked = samples;
  while (samples > 1) {
    const Integer operations = forecast_sample(job, options, options.sampling).operations;
    if (within_work_limit(operations, options.max_work_seconds)) break;
    const Integer fitting =
        Integer(options.max_work_seconds) * operations_per_second * samples / operations;
    samples = std::max(1L, fitting.get_si() * 9 / 10);
  }
  known.law = count_outcomes(analysis.matrix, analysis.split, question.rule, options);
  if (samples == asked) return;
  known.notes.push_back(Note("fewer_samples", "{quantity} has {drawn} samples, and not {asked}",
                             {{"quantity", question.name}, {"drawn", samples}, {"asked", asked}})
                            .advise("more `max_work` draws the rest"));
} catch (const LimitError& limit) {
  known.notes.push_back({"not_sampled",
                         "{quantity} is not sampled: {cause}",
                         {{"quantity", question.name}, {"cause", limit.note()}}});
}

Note rare_event(const LawQuestion& question) {
  return Note("rare_event", "{quantity} is too small for a plain sample at some eps",
              {{"quantity", question.name}})
      .advise("more `max_work` samples the tail itself");
}

/// Samples the tail itself where the law's sample hardly saw the event. That interval takes half of
/// the risk: with the other half, the plain one is kept and lies too high.
void draw_deep_tails(const Analysis& analysis, const LawQuestion& question,
                     const OutcomeLaw& sample, PartialLaw& partial, std::vector<Note>& notes) try {
  constexpr long few_successes = 20;
  std::vector<Rational> rare = question.eps;
  std::erase_if(rare, [&](const Rational& eps) {
    return partial.tails.contains(eps) ||
           sample.overfitting_probability(eps) * sample.total() >= few_successes;
  });
  if (rare.empty()) return;
  // The interval's proof needs a way of drawing that does not depend on the plain sample.
  CountOptions options = analysis.options.counting;
  options.max_work_seconds = std::max(1L, options.max_work_seconds / 2 / std::ssize(question.eps));
  options.sampling.seed = mix_bits(~options.sampling.seed);
  const Rational& confidence = analysis.options.confidence;
  const CountingJob job = counting_job(analysis.matrix, analysis.split, question.rule);
  DeepTails tails(job, options);
  for (const Rational& eps : rare) {
    if (auto found = tails.estimate(eps, (1 + confidence) / 2).estimate) {
      found->confidence = confidence;
      partial.tails[eps] = *found;
    }
  }
} catch (const LimitError&) {
  if (notes.empty() || notes.back().code() != "rare_event") notes.push_back(rare_event(question));
}

KnownLaw known_tails(PartialLaw tails, std::vector<Note> notes = {}) {
  return {{}, std::make_shared<const PartialLaw>(std::move(tails)), std::move(notes)};
}

/// `tails` are exact, if there are any.
KnownLaw weaker_law(const Analysis& analysis, const LawQuestion& question, const Note& refusal,
                    const std::optional<PartialLaw>& tails) {
  const AnalysisOptions& options = analysis.options;
  PartialLaw partial = tails.value_or(
      PartialLaw{{.rule = question.rule.name(), .notes = question.rule.definition().notes}});
  Rational width = 1;
  if (question.wants_all || options.accept == Accept::enclosure) {
    width = count_leading_columns(analysis, question.rule, partial);
  }

  KnownLaw known;
  Note note("not_exact", "{quantity} is not counted in full: {cause}",
            {{"quantity", question.name}, {"cause", refusal}});
  if (partial.leading_law && 1'000'000'000 * width > 1 && width < 1) {
    note = note.advise(
        "a smaller rise in `max_work` may count more than the {leading} leading columns, which "
        "leave a width of {width}",
        {{"leading", partial.leading.size()}, {"width", to_decimal(width, 2, Rounding::up)}});
  }
  // No interval from n samples is narrower than 1 / n.
  const bool samples_help = !partial.leading_law || width * options.counting.sampling.samples > 1;
  if (samples_help && options.accept == Accept::estimate) {
    draw_samples(analysis, question, known);
    if (known.notes.empty()) note = note.advise("more `samples` narrow the intervals");
    if (known.law && !tails && !question.eps.empty())
      draw_deep_tails(analysis, question, *known.law, partial, known.notes);
  } else if (samples_help) {
    note = note.advise("`accept=estimate` may give narrower intervals");
  }
  if (width > 0) known.notes.insert(known.notes.begin(), note);
  known.partial = std::make_shared<const PartialLaw>(std::move(partial));
  return known;
}

}  // namespace

bool takes_enclosures(const AnalysisOptions& options) {
  return options.accept != Accept::exact && options.counting.engine == Engine::automatic;
}

long small_share_of_work(const CountOptions& options) {
  return std::max(1L, options.max_work_seconds / 30);
}

Note advising_accept(const Note& refusal, std::string_view advice) {
  return {refusal.code(),
          "{advice}{cause}",
          {{"advice", Note("accept", "").advise(advice)}, {"cause", refusal}}};
}

KnownLaw strongest_law(const Analysis& analysis, const LawQuestion& question) try {
  const AnalysisOptions& options = analysis.options;
  CountOptions counting = options.counting;
  if (counting.engine == Engine::event) {
    if (!question.eps.empty()) return known_tails(tails_by_event(analysis, question));
    counting.engine = Engine::automatic;  // This question is about no eps.
  }
  EventChoice event(analysis, question);
  if (counting.engine == Engine::automatic && question.tails_suffice) {
    if (auto tails = event.tails_if_cheaper()) return known_tails(std::move(*tails));
  }
  try {
    return {count_or_refuse(analysis.matrix, analysis.split, question.rule, counting)};
  } catch (const LimitError& limit) {
    if (options.counting.engine != Engine::automatic) throw;
    const std::optional<PartialLaw> tails = event.tails_if_in_reach();
    if (tails && !question.wants_all) return known_tails(*tails);
    if (takes_enclosures(options)) return weaker_law(analysis, question, limit.note(), tails);
    if (tails) {
      return known_tails(*tails,
                         {advising_accept({"only_tails",
                                           "{quantity} is counted at the given `eps` alone, so CCV "
                                           "and q(a) are left out: {cause}",
                                           {{"quantity", question.name}, {"cause", limit.note()}}},
                                          "`accept=estimate` adds them")});
    }
    throw LimitError(advising_accept(with_ways_on(limit.note()),
                                     "`accept=estimate` gives the strongest answer in reach, and "
                                     "`accept=enclosure` a certain one"));
  }
} catch (const LimitError& limit) {
  if (analysis.options.accept == Accept::exact || takes_enclosures(analysis.options)) throw;
  throw LimitError(limit.note().advise("`accept` falls back only under `engine=auto`"));
}

}  // namespace overfit
