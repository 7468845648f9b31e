#include "core/runs/cluster.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "core/runs/checkpoint.hpp"

namespace overfit::runs {
namespace {

enum FailureKind { stopped_failure, input_failure, limit_failure, other_failure };

constexpr std::chrono::milliseconds long_patience{1000};

}  // namespace

std::string failure_bytes(const std::exception_ptr& failure, std::size_t rank,
                          const Spelling& spelling) {
  const auto bytes = [&](FailureKind kind, const Note& note) {
    return ByteWriter()
        .number(kind)
        .text(note.code())
        .number(rank)
        .text(note.text(spelling))
        .take();
  };
  try {
    std::rethrow_exception(failure);
  } catch (const Interrupted& error) {
    return bytes(stopped_failure, error.note());
  } catch (const InputError& error) {
    return bytes(input_failure, error.note());
  } catch (const LimitError& error) {
    return bytes(limit_failure, error.note());
  } catch (const std::bad_alloc&) {
    return bytes(other_failure, {"memory_limit", "out of memory"});
  } catch (const std::exception& error) {
    return bytes(other_failure, Error(error.what()).note());
  }
}

void throw_failure(std::string_view bytes) {
  ByteReader in(bytes);
  const std::uint64_t kind = in.number();
  const Note note{std::string(in.text()),
                  "on rank {rank}: {cause}",
                  {{"rank", in.number()}, {"cause", in.text()}}};
  if (kind == stopped_failure) throw Interrupted();
  if (kind == input_failure) throw InputError(note);
  if (kind == limit_failure) throw LimitError(note);
  throw Error(note);
}

// The label comes last, so that a large letter is not moved to make room for it.
void Cluster::post(std::size_t to, Kind kind, std::string bytes) {
  bytes += ByteWriter().word(serial_).take() + static_cast<char>(kind);
  transport_->send(to, std::move(bytes));
}

void Cluster::post_to_helpers(Kind kind, const std::string& bytes) {
  for (std::size_t helper = 1; helper < ranks(); ++helper) post(helper, kind, bytes);
}

void Cluster::collect(std::chrono::milliseconds patience) {
  for (;; patience = {}) {
    std::optional<Message> message = transport_->receive(patience);
    if (!message) return;
    std::string& bytes = message->bytes;
    const std::size_t size = bytes.size() - sizeof serial_ - sizeof(Kind);
    const std::uint64_t serial = ByteReader(std::string_view(bytes).substr(size)).word();
    const auto kind = static_cast<Kind>(bytes.back());
    bytes.resize(size);
    switch (kind) {
      case Kind::task:
        serial_ = serial;
        halted_ = false;
        next_task_ = std::move(bytes);
        break;
      case Kind::letter:
        // Another helper's letter may overtake the leader's task, or come after its end.
        letters_.push_back({serial, *std::move(message)});
        break;
      case Kind::halt:
        halted_ = true;
        break;
      case Kind::ended:
        --at_work_;
        if (failure_.empty()) failure_ = std::move(bytes);
        break;
      case Kind::dismissal:
        dismissed_ = true;
    }
  }
}

void Cluster::start(const Task& task, const RunControl& run) {
  ++serial_;
  letters_.clear();
  failure_.clear();
  ByteWriter out;
  out.text(task.method).text(task.subject).numbers(task.layout).number(run.threads);
  out.number(run.checkpoint ? run.checkpoint->interval().count() : 0);
  post_to_helpers(Kind::task, out.take());
  at_work_ = ranks() - 1;
}

void Cluster::finish() {
  if (helpers_are_at_work()) post_to_helpers(Kind::halt);
  while (helpers_are_at_work()) collect(long_patience);
}

void Cluster::dismiss() { post_to_helpers(Kind::dismissal); }

void Cluster::serve(RunControl run, const Help& help) {
  while (!dismissed_) {
    if (!next_task_) {
      collect(long_patience);
      continue;
    }
    std::erase_if(letters_, [&](const Letter& letter) { return letter.serial < serial_; });
    std::string failure;
    try {
      {
        const std::string bytes = *std::exchange(next_task_, std::nullopt);
        ByteReader in(bytes);
        assignment_ = {{std::string(in.text()), std::string(in.text()), in.numbers()},
                       static_cast<long>(in.number()),
                       std::chrono::milliseconds(in.number())};
      }
      run.threads = assignment_.threads;
      help(assignment_.task, run);
    } catch (const std::exception&) {
      failure = failure_bytes(std::current_exception(), rank(), run.spelling);
    }
    post(0, Kind::ended, failure);
  }
}

void Cluster::send(std::size_t to, std::string letter) {
  post(to, Kind::letter, std::move(letter));
}

std::optional<Message> Cluster::take_letter(std::optional<std::size_t> from) {
  const auto found = std::ranges::find_if(letters_, [&](const Letter& letter) {
    return letter.serial == serial_ && (!from || letter.message.from == *from);
  });
  if (found == letters_.end()) return std::nullopt;
  Message message = std::move(found->message);
  letters_.erase(found);
  return message;
}

std::optional<Message> Cluster::poll(std::chrono::milliseconds patience) {
  if (std::optional<Message> letter = take_letter({})) return letter;
  collect(patience);
  return take_letter({});
}

std::string Cluster::receive(std::size_t from) {
  for (;; collect(long_patience)) {
    if (std::optional<Message> letter = take_letter(from)) return std::move(letter->bytes);
    throw_if_ended();
  }
}

void Cluster::check() {
  collect({});
  throw_if_ended();
}

void Cluster::throw_if_ended() const {
  if (halted_) throw Interrupted();
  if (!failure_.empty()) throw_failure(failure_);
}

}  // namespace overfit::runs
