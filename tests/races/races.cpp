// Drives the threads of every engine, of checkpoints and of ranks, for ThreadSanitizer to watch.
// It has no test framework, so that `check` builds it quickly.
#include <cstdio>
#include <filesystem>
#include <string>

#include "counting/planner.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "runs/sample_jobs.hpp"
#include "runs/stopping.hpp"
#include "runs/thread_ranks.hpp"

namespace overfit::test {
namespace {

bool agrees_on_threads(const ErrorMatrix& matrix, const std::string& rule,
                       const std::string& engine, const std::filesystem::path& folder) {
  const auto count = [&](RunControl run, long threads) {
    run.threads = threads;
    return count_outcomes(matrix, {Objects{matrix.objects()}, Train{matrix.objects() / 2}},
                          Rule::named(rule),
                          {.engine = engine_named(engine), .sampling = {120'000}, .run = run})
        .outcomes();
  };
  const std::vector<Outcome> right = count({}, 4);
  const std::string path = folder / (engine + rule);
  std::filesystem::remove(path);
  const ThreadRanks ranks(3, help_count);
  for (const double share : {0.15, 0.4}) {
    RunControl run = stopping_at(share, path);
    if (share > 0.2) run.cluster = ranks.leader();
    try {
      static_cast<void>(count(run, 3));
    } catch (const Interrupted&) {
      std::printf("%s stopped; ", engine.c_str());
    }
  }
  const bool agrees =
      count({.checkpoint = open_checkpoint(path), .cluster = ranks.leader()}, 2) == right;
  std::printf("%s, %s ties: %s\n", engine.c_str(), rule.c_str(), agrees ? "agrees" : "DIFFERS");
  return agrees;
}

}  // namespace
}  // namespace overfit::test

int main(int argc, char** argv) try {
  using namespace overfit::test;
  const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
  const bool agrees = agrees_on_threads(scattered_matrix(24, 40), "first", "enumerate", folder) &&
                      agrees_on_threads(scattered_matrix(22, 20), "random", "enumerate", folder) &&
                      agrees_on_threads(threshold_matrix(70), "first", "chain", folder) &&
                      agrees_on_threads(scattered_matrix(40, 20), "random", "sample", folder) &&
                      agrees_on_threads(scattered_matrix(22, 8), "first", "sweep", folder);
  return agrees ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
