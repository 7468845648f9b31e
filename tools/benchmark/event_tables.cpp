#include "benchmark/event_tables.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "benchmark/diagram.hpp"
#include "benchmark/jobs.hpp"
#include "benchmark/measure.hpp"
#include "core/work.hpp"
#include "counting/event/event.hpp"
#include "counting/planner.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/counting/count_event.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::benchmark {
namespace {

Split halves(const Job& job) {
  return {Objects{job.matrix.objects()}, Train{job.matrix.objects() / 2}};
}

/// The attainable eps at which an estimate of R comes nearest to `target`.
Rational eps_where(const Job& job, double target) {
  const long half = job.matrix.objects() / 2;
  double before = 1;
  for (long step = 1;; ++step) {
    AnalysisOptions options{
        .eps = {ratio(step, half)}, .scope = Scope::overfitting, .deep_tail = true};
    options.counting = {.engine = Engine::sample, .sampling = {.samples = 3000}};
    const Quantity value = analyze(job.matrix, options).curve[0].overfitting;
    const double now =
        (value.kind() == Quantity::Kind::exact ? value.exact() : value.estimate().value).get_d();
    if (now <= target) return ratio(before * now < target * target ? step - 1 : step, half);
    before = now;
  }
}

/// Halves the range of even sizes. The fewest are taken to be in reach.
std::string reach_cell(Job (*family)(long), long fewest, long most, const Rule& rule,
                       double target) {
  constexpr long two_minutes = 120;
  std::string cell;
  for (most += 2; most - fewest > 2;) {
    const long objects = (fewest + most) / 4 * 2;
    const Job job = family(objects);
    const Rational eps = eps_where(job, target);
    const Forecast forecast = forecast_event(counting_job(job.matrix, halves(job), rule), {eps},
                                             {.max_work_seconds = two_minutes});
    const bool fits = !forecast.obstacle && within_work_limit(forecast.operations, two_minutes);
    (fits ? fewest : most) = objects;
    if (fits)
      cell = fmt::format("{} (ε = {}, {:.0f} s)", objects, eps.get_str(),
                         forecast.operations.get_d() / 1e9);
  }
  return cell;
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
  fmt::print("| Family | Count | R ≈ 0.05 | R ≈ 1e-3 | R ≈ 1e-6 |\n|---|---|--:|--:|--:|\n");
  for (const auto& [name, family] :
       {std::pair("WDBC plane", &wdbc_plane), std::pair("Iris plane", &iris_plane)}) {
    for (const Rule& rule : {Rule::pessimistic(), Rule::discrepancy()}) {
      const bool is_uniform = rule.name() == "discrepancy";
      fmt::print("| {} | {} |", name, is_uniform ? "U" : "R");
      for (const double target : {0.05, 1e-3, 1e-6}) {
        fmt::print(" {} |",
                   reach_cell(family, is_uniform ? 38 : 70, is_uniform ? 68 : 100, rule, target));
      }
      fmt::print("\n");
    }
  }
}

}  // namespace overfit::benchmark
