#include "overfit/core/run_control.hpp"

namespace overfit {

std::string_view version() { return OVERFIT_VERSION; }

}  // namespace overfit
