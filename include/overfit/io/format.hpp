#pragma once

#include <string_view>

namespace overfit {

/// Text is for a person, and its layout may change. A writer throws InputError for a form that
/// makes no sense for its result.
enum class Format { text, json, csv, latex, dot, graphml };

/// Throws InputError for a name that is not one of the above.
[[nodiscard]] Format format_named(std::string_view name);

[[nodiscard]] std::string_view format_name(Format format);

}  // namespace overfit
