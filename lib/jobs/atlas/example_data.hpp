// The files of tools/examples that the atlas needs, built into the library. Their credits are in
// the README there.
#pragma once

#include <string_view>

namespace overfit::jobs {

[[nodiscard]] std::string_view iris_csv();
[[nodiscard]] std::string_view wdbc_csv();

}  // namespace overfit::jobs
