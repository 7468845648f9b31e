#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <limits>
#include <map>

#include "core/parallel.hpp"
#include "core/system.hpp"
#include "overfit/core/data_set.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/outcome_law.hpp"
#include "support/expect_error.hpp"
#include "support/program.hpp"

namespace overfit {
namespace {

TEST(ErrorMatrix, MergesEqualColumnsAndKeepsEqualRows) {
  const auto matrix = ErrorMatrix::from_rows({{1, 1, 0}, {1, 1, 0}, {0, 0, 1}});
  EXPECT_EQ(matrix.objects(), 3);
  EXPECT_EQ(matrix.classifiers(), 2U);
  EXPECT_EQ(matrix.column_map(), (std::vector<std::size_t>{0, 0, 1}));
  EXPECT_EQ(matrix.name(1), "a3");
  EXPECT_EQ(matrix.errors(0), 2);
}

TEST(ErrorMatrix, FindsEachColumnAndNoOther) {
  ErrorMatrix::Builder builder(70);
  for (std::uint64_t i = 0; i < 500; ++i) builder.add(std::array{i, i % 64});
  const ErrorMatrix matrix = std::move(builder).build();
  for (std::uint64_t i = 0; i < 500; ++i) {
    EXPECT_EQ(matrix.find(std::array{i, i % 64}), i);
    EXPECT_EQ(matrix.find(std::array{i, (i + 1) % 64}), std::nullopt);
  }
}

TEST(ErrorMatrix, RefusesWhatIsNoMatrix) {
  EXPECT_ERROR(InputError, ErrorMatrix::from_columns({}), "no classifiers");
  EXPECT_ERROR(InputError, ErrorMatrix::from_columns({"01", "0"}), "'0'");
  EXPECT_ERROR(InputError, ErrorMatrix::from_rows({{0, 2}}), "2 is not 0 or 1");
  EXPECT_ERROR(InputError, ErrorMatrix::Builder(3).add(std::array{std::uint64_t{8}}), "3 objects");
  EXPECT_ERROR(InputError, ErrorMatrix::from_columns({"01"}).errs(2, 0), "no object 2");
  EXPECT_ERROR(LimitError, ErrorMatrix::Builder(ErrorMatrix::max_objects + 1), "limit");
}

TEST(DataSet, SelectsInTheGivenOrder) {
  const DataSet data({"x", "y"}, {{1, 2}, {3, 4}}, {"b", "a"});
  const DataSet picked = data.select_objects({1, 0}).select_features({1});
  EXPECT_EQ(picked.points(), (std::vector<std::vector<Rational>>{{4}, {2}}));
  EXPECT_EQ(picked.classes(), (std::vector<std::string>{"a", "b"}));
  EXPECT_ERROR(InputError, data.select_objects({2}), "no object 2");
}

TEST(OutcomeLaw, MustAccountForEveryPartition) {
  const auto matrix = ErrorMatrix::from_columns({"1000"});
  const Split split(Train{2}, Control{2});
  const OutcomeLaw law(matrix, split, {{0, 1, 2}, {0, 0, 3}, {0, 1, 1}}, {});
  EXPECT_EQ(law.outcomes(), (std::vector<Outcome>{{0, 0, 3}, {0, 1, 3}}));
  EXPECT_EQ(law.overfitting_values(), (std::vector{Rational(-1, 2), Rational(1, 2)}));
  EXPECT_ERROR(InputError, OutcomeLaw(matrix, split, {{0, 0, 5}}, {}), "5 in all, not 6");
  EXPECT_ERROR(InputError, OutcomeLaw(matrix, split, {{0, 2, 6}}, {}), "cannot have 2");
}

TEST(Rule, IsFoundByItsName) {
  EXPECT_EQ(Rule::named("optimistic").name(), "optimistic");
  EXPECT_ERROR(InputError, Rule::named("best"), "'best'");
}

TEST(ForEachChunk, RunsEachChunkOnce) {
  std::array<std::atomic<int>, 500> runs{};
  for_each_chunk({.threads = 4}, "", runs.size(), [&](std::size_t, auto chunk) { ++runs[chunk]; });
  for (const auto& count : runs) EXPECT_EQ(count, 1);
}

TEST(ForEachChunk, PassesOnAWorkersException) {
  const auto fail_once = [](std::size_t, std::uint64_t chunk) {
    if (chunk == 77) throw LimitError("chunk 77");
  };
  EXPECT_ERROR(LimitError, for_each_chunk({.threads = 3}, "", 100, fail_once), "chunk 77");
}

ContainerLimits limits_under(const std::string& root, const std::string& groups,
                             std::map<std::string, std::string> files) {
  files["../../../proc/self/cgroup"] = groups;
  for (const auto& [name, text] : files) {
    const auto path = (std::filesystem::path(root) / "sys/fs/cgroup" / name).lexically_normal();
    std::filesystem::create_directories(test::scratch_path(path.parent_path()));
    test::scratch_file(path, text);
  }
  return container_limits(test::scratch_path(root));
}

TEST(ContainerLimits, AreTheLeastOnTheWayUpInBothVersions) {
  const ContainerLimits second = limits_under("second", "0::/pod/job\n",
                                              {{"pod/job/cpu.max", "max 100000\n"},
                                               {"pod/cpu.max", "250000 100000\n"},
                                               {"cpu.max", "800000 100000\n"},
                                               {"pod/job/memory.max", "4096\n"},
                                               {"pod/memory.max", "max\n"}});
  EXPECT_EQ(second.cores, 3);
  EXPECT_EQ(second.memory_bytes, 4096);
  // Inside a container, the group's own folder is mounted as the top one.
  const ContainerLimits first =
      limits_under("first", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n0::/\n",
                   {{"cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                    {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                    {"memory/memory.limit_in_bytes", "8192\n"}});
  EXPECT_EQ(first.cores, 1);
  EXPECT_EQ(first.memory_bytes, 8192);
  EXPECT_EQ(limits_under("free", "1:cpu:/\n",
                         {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}})
                .cores,
            std::numeric_limits<long>::max());
}

}  // namespace
}  // namespace overfit
