#include "core/runs/chunk_queue.hpp"

#include <algorithm>
#include <utility>

namespace overfit::runs {

void ChunkSet::add(std::uint64_t begin, std::uint64_t end) {
  if (begin == end) return;
  const auto after = begins_.upper_bound(begin);
  require_well_formed(begin < end && (after == begins_.end() || end <= after->second));
  size_ += end - begin;
  if (const auto before = begins_.extract(begin)) begin = before.mapped();
  if (after != begins_.end() && after->second == end) {
    after->second = begin;
  } else {
    begins_.emplace_hint(after, end, begin);
  }
}

void ChunkSet::add(const ChunkSet& other) {
  for (const auto& [end, begin] : other.begins_) add(begin, end);
}

ChunkSet ChunkSet::complement(std::uint64_t chunks) const {
  ChunkSet rest;
  std::uint64_t from = 0;
  for (const auto& [end, begin] : begins_) {
    rest.add(from, begin);
    from = end;
  }
  rest.add(from, chunks);
  return rest;
}

std::uint64_t ChunkSet::take_one() {
  const auto first = begins_.begin();
  const std::uint64_t chunk = first->second++;
  if (first->second == first->first) begins_.erase(first);
  --size_;
  return chunk;
}

ChunkSet ChunkSet::take(std::uint64_t count) {
  ChunkSet taken;
  while (taken.size_ < count && !begins_.empty()) {
    auto& [end, begin] = *begins_.begin();
    const std::uint64_t length = std::min(end - begin, count - taken.size_);
    taken.add(begin, begin + length);
    begin += length;
    if (begin == end) begins_.erase(begins_.begin());
  }
  size_ -= taken.size_;
  return taken;
}

void ChunkSet::write(ByteWriter& out) const {
  out.number(begins_.size());
  for (const auto& [end, begin] : begins_) out.number(begin).number(end);
}

ChunkSet ChunkSet::read(ByteReader& in) {
  ChunkSet set;
  for (std::uint64_t left = in.number(); left > 0; --left) {
    const std::uint64_t begin = in.number();
    set.add(begin, in.number());
  }
  return set;
}

ChunkQueue::ChunkQueue(const ChunkedWork& work, std::chrono::milliseconds save_interval)
    : work_(work), save_interval_(save_interval) {}

void ChunkQueue::start(std::size_t threads) {
  const std::lock_guard lock(queue_mutex_);
  status_.idle = status_.running = threads_.start(0, threads, [this](std::size_t) {
    work_on_thread();
    const std::lock_guard ending(queue_mutex_);
    --status_.running;
    thread_ended_.notify_all();
  });
  if (status_.running == 0) throw LimitError("the system gives this process no thread to work on");
}

void ChunkQueue::work_on_thread() {
  // A chunk that is stopped midway spoils all that its thread has not flushed. So flush often, as
  // long as that takes a small share of the time.
  const bool saves = save_interval_.count() > 0;
  const Clock::duration shortest_period = std::chrono::milliseconds(saves ? 100 : 10'000);
  const Clock::duration longest_period = saves ? save_interval_ / 4 : std::chrono::hours(1);
  constexpr int work_per_flush = 200;
  std::unique_ptr<ChunkWorker> worker;
  ChunkSet unflushed;
  Clock::time_point flushed_at = Clock::now();
  Clock::duration period = shortest_period;
  while (const std::optional<std::uint64_t> chunk = next_chunk(worker != nullptr)) {
    if (!worker) worker = work_.new_worker(control_);
    worker->work(*chunk);
    unflushed.add(*chunk, *chunk + 1);
    const Clock::time_point now = Clock::now();
    if (now - flushed_at < std::min(period, longest_period)) continue;
    flush(*worker, unflushed);
    flushed_at = Clock::now();
    period = std::max(shortest_period, work_per_flush * (flushed_at - now));
  }
  if (unflushed.size() > 0) flush(*worker, unflushed);
}

std::optional<std::uint64_t> ChunkQueue::next_chunk(bool after_another) {
  std::unique_lock lock(queue_mutex_);
  if (after_another) {
    ++status_.worked;
    ++status_.idle;
  }
  queue_changed_.wait(lock, [&] { return closed_ || queue_.size() > 0; });
  if (queue_.size() == 0 || stop_.stop_requested()) return std::nullopt;
  --status_.idle;
  return queue_.take_one();
}

void ChunkQueue::flush(ChunkWorker& worker, ChunkSet& chunks) {
  const std::lock_guard lock(sum_mutex_);
  const bool was_spoilt = std::exchange(sum_is_spoilt_, true);
  summed_.add(std::exchange(chunks, {}));
  worker.flush();
  sum_is_spoilt_ = was_spoilt;
}

void ChunkQueue::give(const ChunkSet& chunks) {
  const std::lock_guard lock(queue_mutex_);
  queue_.add(chunks);
  queue_changed_.notify_all();
}

ChunkSet ChunkQueue::take_back(std::uint64_t count) {
  const std::lock_guard lock(queue_mutex_);
  return queue_.take(count);
}

void ChunkQueue::close() {
  const std::lock_guard lock(queue_mutex_);
  closed_ = true;
  queue_changed_.notify_all();
}

void ChunkQueue::halt() {
  stop_.request_stop();
  close();
  threads_.join();
}

ChunkQueue::Status ChunkQueue::status(std::chrono::milliseconds patience) {
  std::unique_lock lock(queue_mutex_);
  if (patience.count() > 0) {
    thread_ended_.wait_for(lock, patience, [&] { return status_.running == 0; });
  }
  threads_.throw_failure();
  status_.queued = queue_.size();
  return status_;
}

void ChunkQueue::add_record(ByteReader& in) {
  const std::lock_guard lock(sum_mutex_);
  const bool was_spoilt = std::exchange(sum_is_spoilt_, true);
  summed_.add(ChunkSet::read(in));
  work_.sum.add(in);
  require_well_formed(in.rest().empty());
  sum_is_spoilt_ = was_spoilt;
}

std::optional<std::string> ChunkQueue::record_unlocked() const {
  if (sum_is_spoilt_) return std::nullopt;
  ByteWriter out;
  summed_.write(out);
  work_.sum.write(out);
  return out.take();
}

std::optional<std::string> ChunkQueue::record() {
  const std::lock_guard lock(sum_mutex_);
  return record_unlocked();
}

std::optional<std::string> ChunkQueue::take_record() {
  const std::lock_guard lock(sum_mutex_);
  std::optional<std::string> taken = record_unlocked();
  summed_ = {};
  work_.sum.clear();
  return taken;
}

ChunkSet ChunkQueue::summed() {
  const std::lock_guard lock(sum_mutex_);
  return summed_;
}

}  // namespace overfit::runs
