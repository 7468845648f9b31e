#include "core/parallel.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <system_error>

#include "core/system.hpp"
#include "exact/thread_caches.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

std::size_t ThreadPool::start(std::size_t first, std::size_t end, const Work& work) {
  try {
    for (std::size_t worker = first; worker < end; ++worker) {
      threads_.emplace_back([this, worker, work] {
        run(worker, work);
        release_thread_caches();
      });
    }
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started do the same work.
  }
  return threads_.size();
}

void ThreadPool::join() {
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

void ThreadPool::run(std::size_t worker, const Work& work) try { work(worker); } catch (...) {
  if (failure_is_claimed_.exchange(true)) return;
  failure_ = std::current_exception();
  failure_is_set_ = true;
}

void check_stop(const RunControl& run) {
  if (run.stop.stop_requested()) throw Interrupted();
}

std::string tell(const RunControl& run, const Note& note) {
  if (run.note) run.note(note);
  return note.text(run.spelling);
}

void report_progress(const RunControl& run, std::string_view stage, double done) {
  check_stop(run);
  if (run.progress) run.progress({std::string(stage), done});
}

std::size_t worker_count(const RunControl& run, std::uint64_t chunks) {
  if (run.threads < 0 || run.threads > RunControl::max_threads) {
    throw InputError(Note("out_of_range",
                          "{given} threads: `threads` must be from 1 to {most}, or 0 for all cores",
                          {{"given", run.threads}, {"most", RunControl::max_threads}}));
  }
  if (chunks <= 1) return 1;
  return std::min<std::uint64_t>(chunks, run.threads == 0 ? usable_cores() : run.threads);
}

void for_each_chunk(const RunControl& run, std::string_view stage, std::uint64_t chunks,
                    const std::function<void(std::size_t, std::uint64_t)>& work) {
  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::uint64_t> finished = 0;
  std::promise<void> all_finished;
  const std::future<void> end = all_finished.get_future();
  ThreadPool pool;
  const auto report = [&] {
    report_progress(run, stage, static_cast<double>(finished) / static_cast<double>(chunks));
  };
  const ThreadPool::Work drain = [&](std::size_t worker) {
    for (std::uint64_t chunk = next++; chunk < chunks && !pool.has_failed(); chunk = next++) {
      check_stop(run);
      if (worker == 0) report();
      work(worker, chunk);
      if (++finished == chunks) all_finished.set_value();
    }
    // The last chunks of the others may be long.
    while (worker == 0 && run.progress && finished < chunks && !pool.has_failed()) {
      if (end.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) report();
    }
  };
  pool.start(1, worker_count(run, chunks), drain);
  pool.run(0, drain);
  pool.join();
  pool.throw_failure();
}

}  // namespace overfit
