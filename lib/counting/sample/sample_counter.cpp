#include "counting/sample/sample_counter.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <unordered_map>
#include <utility>

#include "counting/count_chunks.hpp"

namespace overfit {
namespace {

class SampleChunkCounter final : public ChunkCounter {
 public:
  SampleChunkCounter(SampleTrial trial, const SamplingOptions& sampling, long chunk_size)
      : trial_(std::move(trial)), sampling_(sampling), chunk_size_(chunk_size) {}

  void count(std::uint64_t chunk) override {
    const long first = static_cast<long>(chunk) * chunk_size_;
    const long end = std::min(first + chunk_size_, sampling_.samples);
    for (long sample = first; sample < end; ++sample) {
      RandomStream random(sampling_.seed, sample);
      if (const auto key = trial_(random)) ++counts_[key->column * key_base + key->train_errors];
    }
  }

  void flush(Tally& tally) override {
    for (const auto& [key, count] : counts_) {
      tally.add({key / key_base, static_cast<long>(key % key_base)}, count);
    }
    counts_.clear();
  }

 private:
  static constexpr std::uint64_t key_base = ErrorMatrix::max_objects + 1;

  SampleTrial trial_;
  SamplingOptions sampling_;
  long chunk_size_;
  std::unordered_map<std::uint64_t, long> counts_;
};

}  // namespace

// With the control set as the side, s = m - k + (the control objects on which a column is right).
ScoreTable score_table(const CountingJob& job) {
  const auto& contenders = job.ranking.contenders;
  const bool training = side_is_training(job.split);
  const std::size_t groups = (job.split.objects() + 3) / 4;
  constexpr std::size_t block = ScoreTable::column_block;
  ScoreTable table{.columns = (contenders.size() + block - 1) / block * block, .groups = groups};
  table.marks.resize(groups * table.columns);
  table.start.resize(table.columns, std::numeric_limits<std::int32_t>::max());
  for (std::size_t at = 0; at < contenders.size(); ++at) {
    const auto [column, handicap] = contenders[at];
    table.start[at] = handicap + (training ? 0 : job.matrix.errors(column) - job.split.control());
    const BitSpan errors = job.matrix.bits(column);
    for (std::size_t group = 0; group < groups; ++group) {
      const Word word = training ? errors[group / 16] : ~errors[group / 16];
      table.marks[table.index(group, at)] = word >> group % 16 * 4 & 15U;
    }
  }
  return table;
}

WinnerFinder::WinnerFinder(const CountingJob& job, const ScoreTable& table)
    : ranking_(job.ranking),
      table_(table),
      chosen_(16 * words_for(job.split.objects())),
      scores_(table.columns) {}

Tally::Key WinnerFinder::from_bits(BitSpan side, RandomStream& random) {
  ChosenGroup* next = chosen_.data();
  ChosenGroup group = 0;
  for (Word word : side) {
    for (int i = 0; i < 16; ++i, word >>= 4U, group += 16) {
      *next = group + word % 16;
      next += word % 16 != 0 ? 1 : 0;
    }
  }
  return winner(next - chosen_.data(), random);
}

Tally::Key WinnerFinder::from_members(std::span<const std::uint32_t> side, RandomStream& random) {
  std::ranges::transform(side, chosen_.begin(),
                         [](std::uint32_t object) { return object / 4 * 16 + (1U << object % 4); });
  return winner(side.size(), random);
}

Tally::Key WinnerFinder::winner(std::size_t groups, RandomStream& random) {
  const std::size_t best = best_column(table_, std::span(chosen_).first(groups),
                                       ranking_.random_ties ? &random : nullptr, scores_.data());
  const Contender& contender = ranking_.contenders[best];
  return {contender.column, scores_[best] - contender.handicap};
}

Tally count_samples(const CountingJob& job, const CountOptions& options,
                    const SamplingOptions& sampling, std::string_view method,
                    std::string_view target, long operations_each,
                    const std::function<SampleTrial()>& new_trial) {
  constexpr long operations_per_chunk = operations_per_second / 200;
  const std::uint64_t usual_size = std::max(1L, operations_per_chunk / operations_each);
  const runs::Task task = count_task(job, options.run, std::string(method), {usual_size},
                                     sampling_bytes(sampling).append(target));
  runs::require_well_formed(task.layout.size() == 1 && task.layout[0] >= 1 &&
                            task.layout[0] <= SamplingOptions::max_samples);
  const auto chunk_size = static_cast<long>(task.layout[0]);
  const long chunks = (sampling.samples + chunk_size - 1) / chunk_size;
  return count_chunks(job, options.run, task, chunks, [&](const RunControl&) {
    return std::make_unique<SampleChunkCounter>(new_trial(), sampling, chunk_size);
  });
}

}  // namespace overfit
