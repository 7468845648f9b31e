// A helper sends the leader two kinds of letter: a request, with the chunks that it wants and those
// that it has worked since the last one; and a record. The leader answers each request with a set
// of chunks, and with an empty set when none is left.
#include "core/runs/chunks.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "core/runs/checkpoint.hpp"
#include "core/runs/chunk_queue.hpp"
#include "core/runs/cluster.hpp"

namespace overfit::runs {
namespace {

using std::chrono::milliseconds;

enum ChunkLetter { request_letter, record_letter };

/// How long a rank waits for a letter before it looks at its own threads again.
constexpr milliseconds letter_patience{4};

void run_on_threads_alone(const RunControl& run, const ChunkedWork& work) {
  std::vector<std::unique_ptr<ChunkWorker>> workers(worker_count(run, work.chunks));
  const RunControl inner{.threads = 1, .stop = run.stop};
  for_each_chunk(run, work.stage, work.chunks, [&](std::size_t worker, std::uint64_t chunk) {
    if (!workers[worker]) workers[worker] = work.new_worker(inner);
    workers[worker]->work(chunk);
  });
  for (const auto& worker : workers) {
    if (worker) worker->flush();
  }
}

std::size_t thread_count(const RunControl& run, std::uint64_t chunks) {
  return worker_count({.threads = run.cluster ? run.cluster->threads(run) : run.threads}, chunks);
}

class ChunkLeader {
 public:
  ChunkLeader(const RunControl& run, const Task& task, const ChunkedWork& work)
      : run_(run),
        task_(task),
        work_(work),
        checkpoint_(run.checkpoint.get()),
        use_(checkpoint_),
        queue_(work, checkpoint_ != nullptr ? checkpoint_->interval() : milliseconds(0)) {}

  void run() {
    const ChunkSet rest = resume();
    if (rest.size() == 0) return;
    elsewhere_ = work_.chunks - rest.size();
    queue_.give(rest);
    queue_.close();
    try {
      queue_.start(thread_count(run_, rest.size()));
      oversee();
    } catch (...) {
      wind_down();
      throw;
    }
    if (queue_.summed().complement(work_.chunks).size() > 0) {
      throw Error("internal error, please report it: chunks were lost");
    }
    if (checkpoint_ != nullptr) checkpoint_->save_soon(task_, queue_.record().value());
  }

 private:
  /// Returns the chunks that are still to do.
  ChunkSet resume() {
    if (const Section* section = checkpoint_ != nullptr ? checkpoint_->resume(task_) : nullptr) {
      ByteReader in(section->state);
      queue_.add_record(in);
    } else if (checkpoint_ != nullptr) {
      checkpoint_->save_soon(task_, queue_.record().value());
    }
    return queue_.summed().complement(work_.chunks);
  }

  void oversee() {
    milliseconds patience{10};
    if (checkpoint_ != nullptr) patience = std::min(patience, checkpoint_->interval());
    for (;;) {
      const bool shared = cluster_ != nullptr && cluster_->helpers_are_at_work();
      if (cluster_ != nullptr) {
        read_letters(shared ? letter_patience : milliseconds(0));
        cluster_->check();
      }
      const ChunkQueue::Status status = queue_.status(shared ? milliseconds(0) : patience);
      if (!shared && status.running == 0) return;
      // Only after a first wait: a short task is over before the helpers could join in.
      if (cluster_ == nullptr && rank_count(run_) > 1 && status.queued > 0) {
        cluster_ = run_.cluster.get();
        cluster_->start(task_, run_);
      }
      report_progress(
          run_, work_.stage,
          static_cast<double>(elsewhere_ + status.worked) / static_cast<double>(work_.chunks));
      if (checkpoint_ == nullptr || !checkpoint_->is_due()) continue;
      if (auto record = queue_.record()) checkpoint_->save(task_, *std::move(record));
    }
  }

  /// At most one for each rank, so that a stream of letters never holds up a checkpoint.
  void read_letters(milliseconds patience) {
    std::size_t count = 0;
    while (const std::optional<Message> letter = cluster_->poll(std::exchange(patience, {}))) {
      ByteReader in(letter->bytes);
      if (in.number() == record_letter) {
        queue_.add_record(in);
      } else if (cluster_->helpers_are_at_work()) {
        answer(letter->from, in);
      }
      if (++count >= cluster_->ranks() && cluster_->helpers_are_at_work()) return;
    }
  }

  void answer(std::size_t helper, ByteReader& request) {
    // The shares shrink towards the end, so that all ranks end together.
    const std::uint64_t fair = queue_.status().queued / (2 * cluster_->ranks()) + 1;
    ByteWriter out;
    queue_.take_back(std::min(request.number(), fair)).write(out);
    elsewhere_ += request.number();
    cluster_->send(helper, out.take());
  }

  void wind_down() {
    queue_.halt();
    if (cluster_ != nullptr) cluster_->finish();
    if (checkpoint_ == nullptr) return;
    if (cluster_ != nullptr) read_letters({});
    if (auto record = queue_.record()) checkpoint_->save_stopped(task_, *std::move(record));
  }

  const RunControl& run_;
  const Task& task_;
  const ChunkedWork& work_;
  Checkpoint* checkpoint_;
  Checkpoint::Use use_;
  /// Null unless the helpers take part.
  Cluster* cluster_ = nullptr;
  ChunkQueue queue_;
  /// The chunks that were worked before the checkpoint, or by helpers.
  std::uint64_t elsewhere_ = 0;
};

class ChunkHelper {
 public:
  ChunkHelper(const RunControl& run, const ChunkedWork& work)
      : run_(run),
        cluster_(*run.cluster),
        save_interval_(cluster_.assignment().save_interval),
        queue_(work, save_interval_) {
    queue_.start(thread_count(run, work.chunks));
  }

  void run() {
    try {
      draw_chunks();
    } catch (...) {
      queue_.halt();
      send_record();
      throw;
    }
    send_record();
  }

 private:
  using Clock = std::chrono::steady_clock;

  void draw_chunks() {
    Clock::time_point sent_at = started_at_;
    for (ChunkQueue::Status status = queue_.status(); status.running > 0;) {
      check_stop(run_);
      cluster_.check();
      if (!awaits_answer_ && !exhausted_) request_if_short(status);
      if (!exhausted_) read_answer();
      if (save_interval_.count() > 0 && 4 * (Clock::now() - sent_at) > save_interval_) {
        send_record();
        sent_at = Clock::now();
      }
      status = queue_.status(exhausted_ ? letter_patience : milliseconds(0));
    }
  }

  /// Keeps a tenth to three tenths of a second of work in the queue. Chunks that take longer than
  /// that are asked for when a thread is idle.
  void request_if_short(const ChunkQueue::Status& status) {
    const std::chrono::duration<double> elapsed = Clock::now() - started_at_ + letter_patience;
    const auto reserve =
        static_cast<std::uint64_t>(0.1 * static_cast<double>(status.worked) / elapsed.count());
    if (status.queued >= status.idle + reserve) return;
    ByteWriter out;
    out.number(request_letter).number(status.idle + 3 * reserve - status.queued);
    out.number(status.worked - std::exchange(reported_, status.worked));
    cluster_.send(0, out.take());
    awaits_answer_ = true;
  }

  void read_answer() {
    const std::optional<Message> letter = cluster_.poll(letter_patience);
    if (!letter) return;
    ByteReader in(letter->bytes);
    const ChunkSet chunks = ChunkSet::read(in);
    queue_.give(chunks);
    awaits_answer_ = false;
    exhausted_ = chunks.size() == 0;
    if (exhausted_) queue_.close();
  }

  void send_record() {
    if (queue_.summed().size() == 0) return;
    if (const auto record = queue_.take_record()) {
      cluster_.send(0, ByteWriter().number(record_letter).take() + *record);
    }
  }

  const RunControl& run_;
  Cluster& cluster_;
  milliseconds save_interval_;
  ChunkQueue queue_;
  Clock::time_point started_at_ = Clock::now();
  std::uint64_t reported_ = 0;
  bool awaits_answer_ = false;
  bool exhausted_ = false;
};

}  // namespace

void run_chunks(const RunControl& run, const Task& task, const ChunkedWork& work) {
  if (is_helper(run)) {
    ChunkHelper(run, work).run();
  } else if (run.checkpoint || rank_count(run) > 1) {
    ChunkLeader(run, task, work).run();
  } else {
    run_on_threads_alone(run, work);
  }
}

}  // namespace overfit::runs
