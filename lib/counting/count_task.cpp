#include "counting/count_task.hpp"

#include <utility>
#include <vector>

#include "core/bits.hpp"

namespace overfit {

std::string count_subject(const CountProblem& problem, std::string_view sampling) {
  runs::ByteWriter out;
  out.text("count").number(problem.split.objects()).number(problem.split.train());
  out.number(problem.matrix.classifiers());
  for (std::size_t column = 0; column < problem.matrix.classifiers(); ++column) {
    for (const Word word : problem.matrix.bits(column)) out.word(word);
  }
  out.number(problem.ranking.random_ties ? 1 : 0).number(problem.ranking.contenders.size());
  for (const auto& [column, handicap] : problem.ranking.contenders)
    out.number(column).number(handicap);
  return out.take().append(sampling);
}

CountProblem read_count_problem(runs::ByteReader& in) {
  runs::require_well_formed(in.text() == "count");
  const Split split{Objects{static_cast<long>(in.number())}, Train{static_cast<long>(in.number())}};
  ErrorMatrix::Builder builder(split.objects());
  std::vector<Word> bits(words_for(split.objects()));
  for (std::uint64_t left = in.number(); left > 0; --left) {
    for (Word& word : bits) word = in.word();
    builder.add(bits);
  }
  Ranking ranking{.random_ties = in.number() != 0};
  for (std::uint64_t left = in.number(); left > 0; --left) {
    ranking.contenders.push_back({in.number(), static_cast<long>(in.number())});
  }
  return {std::move(builder).build(), split, std::move(ranking)};
}

std::string sampling_bytes(const SamplingOptions& sampling) {
  return runs::ByteWriter().number(sampling.samples).number(sampling.seed).take();
}

SamplingOptions read_sampling(runs::ByteReader& in) {
  return {.samples = static_cast<long>(in.number()), .seed = in.number()};
}

runs::Task count_task(const CountProblem& problem, const RunControl& run, std::string method,
                      runs::Numbers layout, std::string_view sampling) {
  runs::Task task{.method = std::move(method), .layout = std::move(layout)};
  if (runs::is_saved_or_shared(run)) task.subject = count_subject(problem, sampling);
  runs::settle_layout(run, task);
  return task;
}

void write_tally(runs::ByteWriter& out, const Tally& tally) {
  out.number(tally.counts().size());
  for (const auto& [key, partitions] : tally.counts()) {
    out.number(key.column).number(key.train_errors).number(key.tied).natural(partitions);
  }
}

void add_tally(runs::ByteReader& in, Tally& tally) {
  for (std::uint64_t left = in.number(); left > 0; --left) {
    const Tally::Key key{in.number(), static_cast<long>(in.number_up_to(ErrorMatrix::max_objects)),
                         in.number()};
    runs::require_well_formed(key.tied > 0);
    tally.add(key, in.natural());
  }
}

}  // namespace overfit
