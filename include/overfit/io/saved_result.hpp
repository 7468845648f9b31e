#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

#include "overfit/analysis/analyze.hpp"
#include "overfit/core/outcome_law.hpp"

namespace overfit {

// A saved result is the laws with their matrix, in the form of docs/long-runs.md. Every later
// release opens it. `analyze(laws)` then gives any eps without counting again.

/// Throws InputError if the two laws do not belong together.
void write_result(std::ostream& out, const Laws& laws);

/// Replaces the file in one step, so a failure leaves what was there. Throws InputError, with the
/// system's reason, if it cannot be written; and without `force`, if it holds anything but a saved
/// result.
void save_result(const Laws& laws, const std::filesystem::path& file, bool force = false);

/// `name` stands for the input in messages. Throws InputError for a file that is no saved result,
/// is damaged, is of a newer format or holds no whole law, and LimitError past 4 GiB.
[[nodiscard]] Laws read_result(std::istream& in, const std::string& name);
[[nodiscard]] Laws read_result(const std::string& path);

// The same for all that an analysis counted or sampled, of whatever kind. Writing throws InputError
// if that is nothing. What `open_result` returns has no values yet: `reanalyze` gives them.

void write_result(std::ostream& out, const Analysis& analysis);
void save_result(const Analysis& analysis, const std::filesystem::path& file, bool force = false);
[[nodiscard]] Analysis open_result(std::istream& in, const std::string& name);

}  // namespace overfit
