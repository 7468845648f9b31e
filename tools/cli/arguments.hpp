#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "overfit/exact/error.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::cli {

/// A whole number in any exact spelling, such as "1e10".
[[nodiscard]] long parse_integer(const std::string& text);

/// The items of a comma-separated list. Throws InputError for an empty one.
[[nodiscard]] std::vector<std::string> split_list(const std::string& text);

/// What the user gave, by the option's name. A value that cannot be read throws an error that names
/// the option. The plain accessors are for a required option, or one that `has` has found.
class Arguments {
 public:
  void set(const std::string& name, std::vector<std::string> words);

  [[nodiscard]] bool has(const std::string& name) const { return words_.contains(name); }

  /// The words of an option that takes many; none if it was not given.
  [[nodiscard]] std::vector<std::string> words(const std::string& name) const;

  [[nodiscard]] const std::string& text(const std::string& name) const;
  [[nodiscard]] long integer(const std::string& name) const;
  [[nodiscard]] Rational rational(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> list(const std::string& name) const;
  [[nodiscard]] std::vector<Rational> rationals(const std::string& name) const;

  [[nodiscard]] std::optional<long> optional_integer(const std::string& name) const;

  /// parse(text(name)), with the option's name put before any complaint.
  template <typename Parse>
  [[nodiscard]] auto parsed(const std::string& name, Parse parse) const {
    const std::string& given = text(name);
    try {
      return parse(given);
    } catch (const Error& error) {
      throw InputError(name + ": " + error.what());
    }
  }

 private:
  std::map<std::string, std::vector<std::string>> words_;
};

}  // namespace overfit::cli
