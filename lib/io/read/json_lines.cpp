#include "io/read/json_lines.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "exact/quote.hpp"

namespace overfit::reading {
namespace {

/// A SAX handler. Unlike a parsed tree, it sees a number's digits before they are rounded.
class FieldPicker {
 public:
  FieldPicker(const Source& source, const Line& line, const std::array<std::string, 3>& keys)
      : source_(source), line_(line), keys_(keys) {}

  bool null() { return found(""); }
  bool boolean(bool value) { return found(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return found(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return found(std::to_string(value)); }
  bool number_float(double /*rounded*/, const std::string& digits) { return found(digits); }
  bool string(const std::string& text) { return found(text); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool start_object(std::size_t /*size*/) { return open(starts_.empty() ? "" : "."); }
  bool start_array(std::size_t /*size*/) { return open("[]"); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& name) {
    path_.resize(starts_.back().second);
    path_ += name;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const nlohmann::json::exception& /*error*/) {
    source_.fail(line_.number, position,
                 cell_note("bad_json", token.empty() ? line_.text : token,
                           "is not JSON; each line must hold one whole record"));
  }

  std::array<std::string, 3> values() && {
    for (std::size_t field = 0; field < keys_.size(); ++field) {
      if (seen_[field]) continue;
      source_.fail(line_.number,
                   cell_note("no_key", line_.text, "has no key {key} with a single value",
                             {{"key", quote(keys_[field])}}));
    }
    return std::move(values_);
  }

 private:
  bool open(std::string_view mark) {
    constexpr std::size_t deepest = 1000;
    if (starts_.size() == deepest) source_.fail_limit(deepest, "levels of JSON");
    starts_.emplace_back(path_.size(), path_.size() + mark.size());
    path_ += mark;
    return true;
  }

  bool close() {
    path_.resize(starts_.back().first);
    starts_.pop_back();
    return true;
  }

  bool found(std::string_view text) {
    for (std::size_t field = 0; field < keys_.size(); ++field) {
      if (path_ != keys_[field]) continue;
      if (seen_[field])
        source_.fail(line_.number,
                     {"repeated_key", "the key {key} is repeated", {{"key", quote(path_)}}});
      if (text.find('\0') != std::string_view::npos)
        source_.fail(line_.number, cell_note("binary_data", text, "has a NUL character"));
      seen_[field] = true;
      values_[field] = text;
    }
    return true;
  }

  const Source& source_;
  const Line& line_;
  const std::array<std::string, 3>& keys_;
  std::string path_;
  /// For each open list or object, the length of the path outside it and inside it.
  std::vector<std::pair<std::size_t, std::size_t>> starts_;
  std::array<std::string, 3> values_;
  std::array<bool, 3> seen_{};
};

/// Python writes NaN and Infinity, which JSON lacks. Puts them in quotes.
std::string with_quoted_constants(std::string_view text) {
  std::string result;
  for (bool in_string = false; !text.empty();) {
    std::size_t length = in_string && text[0] == '\\' ? 2 : 1;
    bool constant = false;
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
      if (in_string || !text.starts_with(word)) continue;
      constant = true;
      length = word.size();
    }
    if (text[0] == '"') in_string = !in_string;
    const std::string_view piece = text.substr(0, length);
    result += constant ? fmt::format("\"{}\"", piece) : std::string(piece);
    text.remove_prefix(piece.size());
  }
  return result;
}

}  // namespace

std::array<std::string, 3> json_fields(const Source& source, const Line& line,
                                       const std::array<std::string, 3>& keys) {
  FieldPicker picker(source, line, keys);
  const bool pythonic = line.text.find("NaN") != std::string_view::npos ||
                        line.text.find("Infinity") != std::string_view::npos;
  const std::string mended = pythonic ? with_quoted_constants(line.text) : "";
  nlohmann::json::sax_parse(pythonic ? std::string_view(mended) : line.text, &picker);
  return std::move(picker).values();
}

}  // namespace overfit::reading
