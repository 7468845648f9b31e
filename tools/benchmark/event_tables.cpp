#include "benchmark/event_tables.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "benchmark/diagram.hpp"
#include "benchmark/jobs.hpp"
#include "benchmark/measure.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::benchmark {
namespace {

Split halves(const Job& job) {
  return {Objects{job.matrix.objects()}, Train{job.matrix.objects() / 2}};
}

struct Reach {
  Job (*family)(long);
  long objects;
  std::string eps;
};

/// The cells are at the eps where R is about 0.05, 1e-3 and 1e-6.
void print_reach(const std::string& rule, const std::vector<Reach>& cells) {
  for (const auto& [family, objects, eps] : cells) {
    const Job job = family(objects);
    const auto usage = measure(
        job.matrix,
        fmt::format("--threads 1 --only overfitting --engine event --rule {} --eps {}", rule, eps));
    fmt::print("| {} | {} | {} | {} | {} |\n", job.name, rule, objects, eps,
               usage ? fmt::format("{:.2f} | {}", usage->seconds, usage->megabytes) : "refused |");
  }
}

}  // namespace

void event_table() {
  fmt::print(
      "| Family | L | D | ε | U | Seconds | MB | Times BuDDy "
      "|\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
  const std::vector<std::pair<Job, Rational>> jobs{{random_matrix(34, 30), {5, 17}},
                                                   {random_matrix(40, 30), {9, 20}},
                                                   {random_matrix(44, 30), {1, 2}},
                                                   {wdbc_plane(36), {1, 3}},
                                                   {wdbc_plane(44), {7, 11}}};
  for (const auto& [job, eps] : jobs) {
    const Rational share = count_event(job.matrix, halves(job), Rule::discrepancy(), {eps})[0];
    const auto peer = count_by_diagram(job.matrix, eps);
    if (peer && Integer(peer->partitions) != share * halves(job).partitions())
      throw Error("BuDDy counts otherwise");
    const Usage usage =
        measure(job.matrix,
                "--threads 2 --only overfitting --rule discrepancy --engine event --eps " +
                    eps.get_str())
            .value();
    fmt::print("| {} | {} | {} | {} | {} | {:.3f} | {} | {} |\n", job.name, job.matrix.objects(),
               job.matrix.classifiers(), eps.get_str(), to_decimal(share, 2), usage.seconds,
               usage.megabytes, peer ? fmt::format("{:.0f}", peer->seconds / usage.seconds) : "");
  }
}

void reach_table() {
  fmt::print("| Family | Rule | L | ε | Seconds | MB |\n|---|---|--:|--:|--:|--:|\n");
  print_reach("pessimistic",
              {{wdbc_plane, 80, "3/10"}, {wdbc_plane, 80, "2/5"}, {wdbc_plane, 80, "23/40"}});
  print_reach("discrepancy",
              {{wdbc_plane, 40, "2/5"}, {wdbc_plane, 50, "13/25"}, {wdbc_plane, 68, "11/17"}});
  print_reach("pessimistic",
              {{iris_plane, 100, "4/25"}, {iris_plane, 100, "7/25"}, {iris_plane, 100, "11/25"}});
  print_reach("discrepancy", {{iris_plane, 40, "7/20"}, {iris_plane, 50, "12/25"}});
}

}  // namespace overfit::benchmark
