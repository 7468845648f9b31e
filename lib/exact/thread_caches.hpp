#pragma once

namespace overfit {

/// Frees what FLINT and MPFR cache for the calling thread. A worker calls it before it ends.
void release_thread_caches();

}  // namespace overfit
