// Rank 0 leads: it alone reads, plans, saves and prints. The other ranks are helpers, which wait in
// `serve` until it hands them a task.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/runs/task.hpp"

namespace overfit::runs {

// All that the library needs of MPI, or of anything else that carries bytes between processes.

struct Message {
  std::size_t from;
  std::string bytes;
};

/// One rank's end. Only one thread calls it. A rank that is lost must end all the others.
class Transport {
 public:
  virtual ~Transport() = default;

  [[nodiscard]] virtual std::size_t rank() const = 0;
  [[nodiscard]] virtual std::size_t ranks() const = 0;
  /// This rank's share of its machine's cores: at least 1.
  [[nodiscard]] virtual long cores() const = 0;

  /// To another rank. Messages from one rank to another keep their order. It may wait until the
  /// other rank calls `send` or `receive`.
  virtual void send(std::size_t to, std::string bytes) = 0;
  /// The next message from any rank. It sleeps while it waits.
  [[nodiscard]] virtual std::optional<Message> receive(std::chrono::milliseconds patience) = 0;
};

struct Assignment {
  Task task;
  /// As in RunControl.
  long threads = 0;
  /// Of the leader's checkpoint, or 0 if it has none.
  std::chrono::milliseconds save_interval{0};
};

/// An exception as bytes, and back. Interrupted, InputError and LimitError keep their type, and
/// a note keeps its code.
[[nodiscard]] std::string failure_bytes(const std::exception_ptr& failure, std::size_t rank,
                                        const Spelling& spelling);
[[noreturn]] void throw_failure(std::string_view bytes);

class Cluster {
 public:
  /// Does a helper's part of a task: it calls what the leader called, with this RunControl.
  using Help = std::function<void(const Task&, const RunControl&)>;

  explicit Cluster(std::unique_ptr<Transport> transport) : transport_(std::move(transport)) {}

  [[nodiscard]] std::size_t rank() const { return transport_->rank(); }
  [[nodiscard]] std::size_t ranks() const { return transport_->ranks(); }
  /// How many threads this rank gives to a shared task.
  [[nodiscard]] long threads(const RunControl& run) const {
    return run.threads == 0 ? transport_->cores() : run.threads;
  }

  // For the leader.

  /// Starts the task on every helper. `finish` must follow, whatever happens.
  void start(const Task& task, const RunControl& run);
  [[nodiscard]] bool helpers_are_at_work() const { return at_work_ > 0; }
  /// Halts the helpers that are still at work, and waits for them. Their letters can still be read.
  void finish();
  /// Ends every helper's `serve`.
  void dismiss();

  // For a helper.

  /// Requires run.cluster.get() == this. What `help` throws, the leader's `check` throws.
  void serve(RunControl run, const Help& help);
  [[nodiscard]] const Assignment& assignment() const { return assignment_; }

  // For any rank, during a task. Letters of one task never reach another.

  void send(std::size_t to, std::string letter);
  /// The next letter from any rank, if one comes in time.
  [[nodiscard]] std::optional<Message> poll(std::chrono::milliseconds patience);
  /// Waits for the next letter from one rank. Throws as `check` does.
  [[nodiscard]] std::string receive(std::size_t from);
  /// On the leader, throws a helper's failure. On a helper, throws Interrupted after a halt.
  void check();

 private:
  enum class Kind : char { task, letter, halt, ended, dismissal };
  struct Letter {
    std::uint64_t serial;
    Message message;
  };

  void post(std::size_t to, Kind kind, std::string bytes = {});
  void post_to_helpers(Kind kind, const std::string& bytes = {});
  /// Takes in all that has arrived, after waiting this long for the first.
  void collect(std::chrono::milliseconds patience);
  std::optional<Message> take_letter(std::optional<std::size_t> from);
  void throw_if_ended() const;

  std::unique_ptr<Transport> transport_;
  /// Numbers the tasks.
  std::uint64_t serial_ = 0;
  std::deque<Letter> letters_;
  std::size_t at_work_ = 0;
  std::string failure_;
  std::optional<std::string> next_task_;
  Assignment assignment_;
  bool halted_ = false;
  bool dismissed_ = false;
};

[[nodiscard]] inline bool is_helper(const RunControl& run) {
  return run.cluster && run.cluster->rank() != 0;
}

/// 1 without a cluster.
[[nodiscard]] inline std::size_t rank_count(const RunControl& run) {
  return run.cluster ? run.cluster->ranks() : 1;
}

}  // namespace overfit::runs
