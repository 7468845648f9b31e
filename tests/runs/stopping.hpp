#pragma once

#include <chrono>
#include <string>

#include "overfit/core/run_control.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::test {

/// Saves all the time, and stops as a signal does once a stage has come this far.
inline RunControl stopping_at(double share, const std::string& path) {
  const StopSource source;
  return {.stop = source.get_token(),
          .progress =
              [source, share](const Progress& now) {
                if (now.done >= share) StopSource(source).request_stop();
              },
          .checkpoint = open_checkpoint(path, {.interval = std::chrono::milliseconds(1)})};
}

}  // namespace overfit::test
