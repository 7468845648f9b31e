#pragma once

namespace overfit {

/// The `Provenance::engine` of a law whose matrix holds only the columns that were met.
inline constexpr const char* learner_engine = "learner";

}  // namespace overfit
