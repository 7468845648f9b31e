#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

// A saved result is all that an analysis counted or sampled, with its matrix, in the form of
// docs/long-runs.md. Every later release opens it.

/// Throws InputError if the analysis knows nothing.
void write_result(std::ostream& out, const Analysis& analysis);

/// Replaces the file in one step, so a failure leaves what was there. Throws InputError, with the
/// system's reason, if it cannot be written; and without `force`, if it holds anything but a saved
/// result.
void save_result(const Analysis& analysis, const std::filesystem::path& file, bool force = false);

/// What it returns has no values yet: `analyze` gives them at any eps, without counting again.
/// `name` stands for the input in messages. Throws InputError for a file that is no saved result,
/// is damaged or is of a newer format, and LimitError past 4 GiB.
[[nodiscard]] Analysis open_result(std::istream& in, const std::string& name);

}  // namespace overfit
