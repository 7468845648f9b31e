// The mechanism and the file, on chunks that only record that they were worked.
#include "core/runs/chunks.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <numeric>
#include <set>

#include "core/runs/checkpoint.hpp"
#include "core/runs/chunk_queue.hpp"
#include "runs/thread_ranks.hpp"
#include "support/expect_error.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace overfit::test {
namespace {

using namespace std::chrono_literals;
using runs::Numbers;

constexpr std::uint64_t listed_chunks = 200;
using ChunkHook = std::function<void(std::uint64_t chunk)>;

struct ChunkList final : runs::ChunkSum {
  Numbers chunks;

  void write(runs::ByteWriter& out) const override { out.numbers(chunks); }
  void add(runs::ByteReader& in) override {
    for (const std::uint64_t chunk : in.numbers()) chunks.push_back(chunk);
  }
  void clear() override { chunks.clear(); }
};

class ListWorker final : public runs::ChunkWorker {
 public:
  ListWorker(ChunkList& list, ChunkHook hook) : list_(list), hook_(std::move(hook)) {}

  void work(std::uint64_t chunk) override {
    // First, so that a chunk that throws leaves something behind that must not be counted.
    mine_.push_back(chunk);
    if (hook_) hook_(chunk);
  }
  void flush() override {
    for (const std::uint64_t chunk : std::exchange(mine_, {})) list_.chunks.push_back(chunk);
  }

 private:
  ChunkList& list_;
  ChunkHook hook_;
  Numbers mine_;
};

Numbers list_chunks(const RunControl& run, const ChunkHook& hook = {},
                    const std::string& subject = "list") {
  ChunkList list;
  const auto new_worker = [&](const RunControl&) {
    return std::make_unique<ListWorker>(list, hook);
  };
  runs::run_chunks(run, {"list", subject}, {"listing", listed_chunks, list, new_worker});
  std::ranges::sort(list.chunks);
  return list.chunks;
}

Numbers each_chunk_once() {
  Numbers all(listed_chunks);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

void dawdle(std::uint64_t /*chunk*/) { std::this_thread::sleep_for(1ms); }

/// Leaves a checkpoint of the chunks below 50.
std::string stopped_list(const std::string& name) {
  std::string path = scratch_path(name);
  const auto fail = [](std::uint64_t chunk) {
    if (chunk == 49) dawdle(chunk);
    if (chunk == 50) throw Interrupted();
  };
  const RunControl run{.threads = 1, .checkpoint = open_checkpoint(path, {.interval = 1ms})};
  EXPECT_THROW(list_chunks(run, fail), Interrupted);
  return path;
}

TEST(Bytes, TheChecksumIsCrc64Xz) {
  EXPECT_EQ(runs::checksum("123456789"), 0x995DC9BBDF1939FA);
  EXPECT_EQ(runs::checksum("6789", runs::checksum("12345")), 0x995DC9BBDF1939FA);
}

TEST(Bytes, HaveAFixedForm) {
  const std::string bytes =
      runs::ByteWriter().word(258).number(300).natural(513).natural(0).number(~0ULL).take();
  EXPECT_EQ(bytes.substr(0, 14), std::string("\2\1\0\0\0\0\0\0\xAC\2\2\1\2\0", 14));
  runs::ByteReader in(bytes);
  EXPECT_EQ(in.word(), 258U);
  EXPECT_EQ(in.number(), 300U);
  EXPECT_EQ(in.natural(), 513);
  EXPECT_EQ(in.natural(), 0);
  EXPECT_EQ(in.number(), ~0ULL);
  EXPECT_THROW(in.number(), runs::MalformedBytes);
  EXPECT_THROW(runs::ByteReader(std::string(11, '\x80')).number(), runs::MalformedBytes);
}

TEST(ChunkSet, AgreesWithAPlainSet) {
  for_all(100, [] {
    runs::ChunkSet set;
    std::set<std::uint64_t> plain;
    for (long left = draw(0, 20); left > 0; --left) {
      const std::uint64_t begin = draw(0, 27);
      const std::uint64_t end = begin + draw(1, 3);
      if (plain.lower_bound(begin) != plain.lower_bound(end)) {
        EXPECT_THROW(set.add(begin, end), runs::MalformedBytes);
        continue;
      }
      set.add(begin, end);
      for (std::uint64_t chunk = begin; chunk < end; ++chunk) plain.insert(chunk);
    }
    runs::ChunkSet again = set.complement(30).complement(30);
    runs::ChunkSet first = again.take(draw(0, 10));
    Numbers taken;
    while (first.size() > 0) taken.push_back(first.take_one());
    while (again.size() > 0) taken.push_back(again.take_one());
    EXPECT_EQ(taken, Numbers(plain.begin(), plain.end()));
  });
}

TEST(Checkpoint, ResumesWhereItStoppedAndThenAnswersAtOnce) {
  const std::string path = stopped_list("resumes");
  for (const long expected : {150, 0}) {
    std::atomic<long> worked = 0;
    double least_done = 1;
    const RunControl run{
        .threads = 3,
        .progress = [&](const Progress& now) { least_done = std::min(least_done, now.done); },
        .checkpoint = open_checkpoint(path)};
    const auto count = [&](std::uint64_t chunk) {
      dawdle(chunk);
      ++worked;
    };
    EXPECT_EQ(list_chunks(run, count), each_chunk_once());
    EXPECT_EQ(worked, expected);
    EXPECT_GE(least_done, 0.25);
  }
  EXPECT_FALSE(std::filesystem::exists(path + ".partial"));
}

TEST(Checkpoint, RefusesEveryCutAndEveryFlippedByte) {
  const std::string good = read_file(stopped_list("good"));
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string flipped = good;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    for (const std::string& bad : {good.substr(0, at), flipped}) {
      const std::string path = scratch_file("bad", bad);
      EXPECT_ERROR(InputError, open_checkpoint(path), "damaged");
      EXPECT_EQ(read_file(path), bad);
    }
  }
  std::string newer = good;
  newer[16] = 2;
  EXPECT_ERROR(InputError, open_checkpoint(scratch_file("newer", newer)), "format version 2");
}

TEST(Checkpoint, RefusesAnotherJobAndASecondRun) {
  const std::string path = stopped_list("taken");
  const std::string before = read_file(path);
  {
    const RunControl run{.checkpoint = open_checkpoint(path)};
    const auto no_work = [](std::uint64_t) { ADD_FAILURE(); };
    EXPECT_ERROR(InputError, list_chunks(run, no_work, "other"), "another job");
    EXPECT_ERROR(InputError, open_checkpoint(path), "in use");
  }
  EXPECT_EQ(read_file(path), before);
  const auto not_yet_written = open_checkpoint(scratch_path("new"));
  EXPECT_ERROR(InputError, open_checkpoint(scratch_path("new")), "in use");
}

TEST(Checkpoint, AFullDiskLeavesTheLastGoodFile) {
  const std::string path = stopped_list("full");
  const std::string before = read_file(path);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{40, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  std::string notes;
  Numbers chunks;
  setrlimit(RLIMIT_FSIZE, &small);
  EXPECT_ERROR(Error, list_chunks({.checkpoint = open_checkpoint(path)}), "still whole");
  chunks = list_chunks({.checkpoint = open_checkpoint(
                            path, {.note = [&](const Note& note) { notes += note.text(); }})});
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_EQ(chunks, each_chunk_once());
  EXPECT_THAT(notes, testing::HasSubstr("the last good one is still whole"));
  EXPECT_EQ(read_file(path), before);
  EXPECT_FALSE(std::filesystem::exists(path + ".partial"));
}

TEST(Cluster, EveryRankDrawsChunks) {
  for (const std::size_t count : {1, 2, 3, 5}) {
    std::mutex mutex;
    std::set<std::size_t> helpers;
    // No chunk ends before every helper has begun one.
    const auto wait_for_helpers = [&](std::size_t rank) {
      for (bool all = false; !all; std::this_thread::sleep_for(100us)) {
        const std::lock_guard lock(mutex);
        if (rank != 0) helpers.insert(rank);
        all = helpers.size() == count - 1;
      }
    };
    const ThreadRanks ranks(count, [&](const runs::Task&, const RunControl& run) {
      list_chunks(run, [&](std::uint64_t) { wait_for_helpers(run.cluster->rank()); });
    });
    EXPECT_EQ(list_chunks({.cluster = ranks.leader()}, [&](std::uint64_t) { wait_for_helpers(0); }),
              each_chunk_once());
  }
}

TEST(Cluster, AHelpersFailureEndsTheTaskAndItResumes) {
  const std::string path = scratch_path("failure");
  std::atomic<bool> fails = true;
  std::atomic<bool> has_failed = false;
  const ThreadRanks ranks(3, [&](const runs::Task&, const RunControl& run) {
    list_chunks(run, [&](std::uint64_t chunk) {
      while (run.cluster->rank() == 1 && !has_failed) dawdle(chunk);
      if (run.cluster->rank() != 2 || !fails.exchange(false)) return;
      has_failed = true;
      throw LimitError("no room");
    });
  });
  const RunControl run{.checkpoint = open_checkpoint(path, {.interval = 1ms}),
                       .cluster = ranks.leader()};
  const auto wait_for_failure = [&](std::uint64_t chunk) {
    while (chunk > 3 && !has_failed) dawdle(chunk);
  };
  EXPECT_ERROR(LimitError, list_chunks(run, wait_for_failure), "on rank 2: no room");
  EXPECT_EQ(list_chunks(run, dawdle), each_chunk_once());
}

}  // namespace
}  // namespace overfit::test
