#include "counting/memory_limit.hpp"

#include <string>
#include "core/work.hpp"

namespace overfit {
namespace {

/// "512 bytes", "64 MiB".
std::string memory_text(long bytes) {
  for (const char* unit : {" bytes", " KiB", " MiB"}) {
    if (bytes < 1024 || (bytes < 100 << 10 && bytes % 1024 != 0))
      return std::to_string(bytes) + unit;
    bytes /= 1024;
  }
  return std::to_string(bytes) + " GiB";
}

}  // namespace

Note past_memory(std::string_view what, long allowed_bytes) {
  return Note("memory_limit", "{job} needs more than the {memory} allowed",
              {{"job", what}, {"memory", memory_text(allowed_bytes)}})
      .advise(allowed_bytes == usable_memory() ? "the system gives this process no more"
                                               : "`max_memory` lifts that");
}

}  // namespace overfit
