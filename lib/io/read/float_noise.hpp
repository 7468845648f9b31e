#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "overfit/exact/note.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::reading {

/// Whether the long decimals of one column are short ones that have been through binary floats, as
/// 4.7000000000000002 and 4.6999998 have. Any one may be so by chance, so most of them must.
class FloatNoise {
 public:
  void observe(std::string_view text, const Rational& value);

  /// The doubt, with the digits that would undo the noise.
  [[nodiscard]] std::optional<Note> doubt() const;
  [[nodiscard]] bool is_single() const { return singles_ > 0 && 2 * singles_ >= long_ones_; }

 private:
  std::string example_;
  std::size_t long_ones_ = 0;
  std::size_t singles_ = 0;
  std::size_t doubles_ = 0;
};

}  // namespace overfit::reading
