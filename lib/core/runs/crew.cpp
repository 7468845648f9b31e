#include "core/runs/crew.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "exact/thread_caches.hpp"

namespace overfit::runs {

Crew::Crew(const ChunkedWork& work, std::chrono::milliseconds save_interval)
    : work_(work), save_interval_(save_interval) {}

void Crew::start(std::size_t threads) {
  const std::lock_guard lock(queue_mutex_);
  try {
    for (; status_.running < threads; ++status_.running, ++status_.idle) {
      threads_.emplace_back([this] {
        std::exception_ptr failure;
        try {
          work_on_thread();
        } catch (...) {
          failure = std::current_exception();
        }
        release_thread_caches();
        const std::lock_guard ending(queue_mutex_);
        if (!failure_) failure_ = std::move(failure);
        --status_.running;
        thread_ended_.notify_all();
      });
    }
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started do the same work.
    if (threads_.empty()) throw LimitError("the system gives this process no thread to work on");
  }
}

void Crew::work_on_thread() {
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

std::optional<std::uint64_t> Crew::next_chunk(bool after_another) {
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

void Crew::flush(ChunkWorker& worker, ChunkSet& chunks) {
  const std::lock_guard lock(sum_mutex_);
  const bool was_spoilt = std::exchange(sum_is_spoilt_, true);
  summed_.add(std::exchange(chunks, {}));
  worker.flush();
  sum_is_spoilt_ = was_spoilt;
}

void Crew::give(const ChunkSet& chunks) {
  const std::lock_guard lock(queue_mutex_);
  queue_.add(chunks);
  queue_changed_.notify_all();
}

ChunkSet Crew::take_back(std::uint64_t count) {
  const std::lock_guard lock(queue_mutex_);
  return queue_.take(count);
}

void Crew::close() {
  const std::lock_guard lock(queue_mutex_);
  closed_ = true;
  queue_changed_.notify_all();
}

void Crew::halt() {
  stop_.request_stop();
  close();
  threads_.clear();
}

Crew::Status Crew::status(std::chrono::milliseconds patience) {
  std::unique_lock lock(queue_mutex_);
  if (patience.count() > 0) {
    thread_ended_.wait_for(lock, patience, [&] { return status_.running == 0 || failure_; });
  }
  if (failure_) std::rethrow_exception(failure_);
  status_.queued = queue_.size();
  return status_;
}

void Crew::add_record(ByteReader& in) {
  const std::lock_guard lock(sum_mutex_);
  const bool was_spoilt = std::exchange(sum_is_spoilt_, true);
  summed_.add(ChunkSet::read(in));
  work_.sum.add(in);
  require_well_formed(in.rest().empty());
  sum_is_spoilt_ = was_spoilt;
}

std::optional<std::string> Crew::record_unlocked() const {
  if (sum_is_spoilt_) return std::nullopt;
  ByteWriter out;
  summed_.write(out);
  work_.sum.write(out);
  return out.take();
}

std::optional<std::string> Crew::record() {
  const std::lock_guard lock(sum_mutex_);
  return record_unlocked();
}

std::optional<std::string> Crew::take_record() {
  const std::lock_guard lock(sum_mutex_);
  std::optional<std::string> taken = record_unlocked();
  summed_ = {};
  work_.sum.clear();
  return taken;
}

ChunkSet Crew::summed() {
  const std::lock_guard lock(sum_mutex_);
  return summed_;
}

}  // namespace overfit::runs
