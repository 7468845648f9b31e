#include "counting/sample/sample_counter.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/runs/bytes.hpp"
#include "counting/count_task.hpp"

namespace overfit {
namespace {

constexpr long samples_per_batch = WinnerFinder::batch;

class SampleChunkCounter final : public ChunkCounter {
 public:
  SampleChunkCounter(TrialDraw draw, std::unique_ptr<WinnerFinder> finder,
                     const SamplingOptions& sampling, long chunk_size)
      : draw_(std::move(draw)),
        finder_(std::move(finder)),
        sampling_(sampling),
        chunk_size_(chunk_size) {}

  void count(std::uint64_t chunk) override {
    const long first = static_cast<long>(chunk) * chunk_size_;
    const long end = std::min(first + chunk_size_, sampling_.samples);
    for (long sample = first; sample < end; sample += samples_per_batch) {
      count_batch(sample, std::min(sample + samples_per_batch, end));
    }
  }

  void flush(Tally& tally) override {
    const auto add = [&](std::uint64_t key, const Integer& count) {
      tally.add({key / key_base, static_cast<long>(key % key_base)}, count);
    };
    // In order, so that each finds its part of the tally in the cache.
    std::ranges::sort(listed_);
    const Integer one = 1;
    for (const std::uint64_t key : listed_) add(key, one);
    for (const auto& [key, count] : counts_) add(key, count);
    listed_.clear();
    counts_.clear();
  }

 private:
  static constexpr std::uint64_t key_base = ErrorMatrix::max_objects + 1;

  void count_batch(long first, long end) {
    wanted_.clear();
    winners_.clear();
    for (long sample = first; sample < end; ++sample) {
      RandomStream random(sampling_.seed, sample);
      const Trial trial = draw_(random);
      finder_->add(trial.side, random);
      wanted_.push_back(trial.wanted);
    }
    finder_->finish(winners_);
    for (std::size_t i = 0; i < winners_.size(); ++i) {
      const Tally::Key& key = winners_[i];
      if (wanted_[i].value_or(key.column) != key.column) continue;
      note(key.column * key_base + key.train_errors);
    }
  }

  /// In a large family few outcomes come twice, and a list costs far less than a large hash table.
  void note(std::uint64_t key) {
    constexpr std::size_t small_table = 1U << 13U;
    constexpr std::size_t longest_list = 1U << 21U;
    if (counts_.size() < small_table || listed_.size() == longest_list || counts_.contains(key)) {
      ++counts_[key];
    } else {
      listed_.push_back(key);
    }
  }

  TrialDraw draw_;
  std::unique_ptr<WinnerFinder> finder_;
  SamplingOptions sampling_;
  long chunk_size_;
  std::vector<std::optional<std::size_t>> wanted_;
  std::vector<Tally::Key> winners_;
  std::unordered_map<std::uint64_t, long> counts_;
  std::vector<std::uint64_t> listed_;
};

}  // namespace

runs::Task sampling_task(const CountProblem& problem, const CountOptions& options,
                         std::string_view method, std::string_view target, long chunk_size,
                         runs::Numbers tuning) {
  tuning.insert(tuning.begin(), chunk_size);
  runs::Task task = count_task(problem, options.run, std::string(method), tuning,
                               sampling_bytes(options.sampling).append(target));
  runs::require_well_formed(task.layout.size() == tuning.size() && task.layout[0] >= 1 &&
                            task.layout[0] <= SamplingOptions::max_samples);
  return task;
}

Tally count_samples(const CountProblem& problem, const CountOptions& options,
                    const runs::Task& task, const NewFinder& new_finder,
                    const std::function<TrialDraw()>& new_draw) {
  const auto chunk_size = static_cast<long>(task.layout[0]);
  const long chunks = (options.sampling.samples + chunk_size - 1) / chunk_size;
  return count_chunks(problem, options.run, task, chunks, [&](const RunControl&) {
    return std::make_unique<SampleChunkCounter>(new_draw(), new_finder(), options.sampling,
                                                chunk_size);
  });
}

}  // namespace overfit
