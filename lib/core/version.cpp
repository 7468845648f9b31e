#include "overfit/core/version.hpp"

namespace overfit {

std::string_view version() { return OVERFIT_VERSION; }

}  // namespace overfit
