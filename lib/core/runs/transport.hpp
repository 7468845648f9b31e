// All that the library needs of MPI, or of anything else that carries bytes between processes.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace overfit::runs {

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

}  // namespace overfit::runs
