// How values were found, in words. Of the writers, only this reads where a law came from.
#pragma once

#include <string>
#include <string_view>

#include <optional>
#include "overfit/analysis/analyze.hpp"

namespace overfit {

// `mark` is what stands before an estimate.

/// One sentence, without its full stop.
[[nodiscard]] std::string method_of(const OutcomeLaw& law, std::string_view mark = "~");

[[nodiscard]] std::string method_sentences(const Analysis& analysis, std::string_view mark,
                                           std::string (*escape)(std::string_view));

/// "0.999", with any exceptions: a saved deep tail keeps the confidence that it was drawn with, and
/// a quotient of two estimates has the risks of both.
[[nodiscard]] std::string confidence_text(const Analysis& analysis);

/// For JSON: the engine behind a functional, "bounds" if only they enclose it, or empty.
[[nodiscard]] std::string engine_behind(const std::optional<OutcomeLaw>& law,
                                        const PartialLaw* partial);

}  // namespace overfit
