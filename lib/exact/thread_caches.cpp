#include "exact/thread_caches.hpp"

#include "exact/flint.hpp"

namespace overfit {

void release_thread_caches() { flint_cleanup(); }

}  // namespace overfit
