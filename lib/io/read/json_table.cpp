#include "io/read/json_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "exact/quote.hpp"
#include "io/read/choice.hpp"

namespace overfit::reading {
namespace {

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

/// Unlike a parsed tree, a SAX handler sees a number's digits before they are rounded.
class JsonTable::Handler {
 public:
  explicit Handler(JsonTable& table) : table_(table) {}

  bool null() { return found({.text = "null", .quoted = true, .absent = true}); }
  bool boolean(bool value) { return found({value ? "true" : "false", true}); }
  bool number_integer(std::int64_t value) { return found({std::to_string(value), true, true}); }
  bool number_unsigned(std::uint64_t value) { return found({std::to_string(value), true, true}); }
  bool number_float(double /*rounded*/, const std::string& digits) {
    return found({digits, true, true});
  }
  bool string(const std::string& text) { return found({text, true}); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool start_object(std::size_t /*size*/) { return open(starts_.empty() ? "" : "."); }
  bool end_object() { return close(); }
  bool start_array(std::size_t /*size*/) {
    ++lists_;
    return open("");
  }
  bool end_array() {
    --lists_;
    return close();
  }

  bool key(const std::string& name) {
    path_.resize(starts_.back().second);
    path_ += name;
    constexpr std::size_t longest = 100'000;
    if (path_.size() > longest) table_.source_.fail_limit(longest, "bytes in a key");
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const nlohmann::json::exception& /*error*/) {
    constexpr std::size_t shown = 30;
    table_.fail_here(
        {"bad_json",
         "the record from line {start} is not JSON at {text}; is it cut off?",
         {{"start", table_.latest.line},
          {"text", quote(token.substr(token.size() - std::min(shown, token.size())))}}});
  }

 private:
  bool open(std::string_view mark) {
    constexpr std::size_t deepest = 1000;
    if (starts_.size() == deepest) table_.source_.fail_limit(deepest, "levels of JSON");
    starts_.emplace_back(path_.size(), path_.size() + mark.size());
    path_ += mark;
    return true;
  }

  bool close() {
    path_.resize(starts_.back().first);
    starts_.pop_back();
    return true;
  }

  bool found(Cell cell) {
    if (lists_ == 0) table_.set(path_, cell);
    return true;
  }

  JsonTable& table_;
  std::string path_;
  /// For each open list or object, the length of the path outside it and inside it.
  std::vector<std::pair<std::size_t, std::size_t>> starts_;
  long lists_ = 0;
};

/// Hands the parser one character at a time, so that it takes no more than its record.
class JsonTable::Cursor {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  explicit Cursor(JsonTable& table) : table_(&table) {}
  char operator*() const { return table_->rest_.front(); }
  Cursor& operator++() {
    table_->rest_.remove_prefix(1);
    return *this;
  }
  /// Only ever compared with the end.
  bool operator==(const Cursor& /*end*/) const { return table_->rest_.empty() && !table_->fill(); }

 private:
  JsonTable* table_;
};

bool looks_like_json(Source& source, long skip) {
  Line line;
  std::string_view start;
  while (start.empty() && source.next(line)) {
    if (line.number > skip && !is_comment(line.text)) start = trimmed(line.text);
    source.count_idle_line();
  }
  const auto opens = [&](char bracket, std::string_view next) {
    if (!start.starts_with(bracket)) return false;
    const std::string_view rest = trimmed(start.substr(1));
    return rest.empty() || next.find(rest[0]) != std::string_view::npos;
  };
  const bool json = opens('[', "[{") || opens('{', "\"}");
  source.rewind();
  return json;
}

JsonTable::JsonTable(Source& source, const TableLayout& layout, std::vector<std::string> keys)
    : Table(source, layout), source_(source), names_(std::move(keys)), required_(names_.size()) {
  for (std::size_t at = 0; at < names_.size(); ++at) {
    if (columns_.emplace(names_[at], at).second) continue;
    source.fail({"same_column", "the key {key} is given twice", {{"key", quote(names_[at])}}});
  }
  restart();
  if (!JsonTable::read_row() || names_.empty()) source.fail({"no_rows", "holds no records"});
  takes_keys_ = false;
  restart();
  sample_below(names_, source);
  restart();
  source.stream();
}

void JsonTable::restart() {
  source_.rewind();
  for (line_ = {}; line_.number < layout().skip && source_.next(line_);) source_.count_idle_line();
  rest_ = {};
  line_is_open_ = false;
  records_ = 0;
  in_array_ = peek() == '[';
  if (in_array_) rest_.remove_prefix(1);
}

bool JsonTable::fill() {
  if (std::exchange(line_is_open_, false)) {
    rest_ = "\n";
    return true;
  }
  if (!source_.next(line_)) return false;
  rest_ = line_.text;
  if (rest_.find("NaN") != rest_.npos || rest_.find("Infinity") != rest_.npos) {
    rest_ = mended_ = with_quoted_constants(rest_);
  }
  line_is_open_ = true;
  if (!trimmed(rest_).empty()) return true;
  source_.count_idle_line();
  line_is_open_ = false;
  rest_ = "\n";
  return true;
}

char JsonTable::peek() {
  while (true) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
    if (!rest_.empty()) return rest_.front();
    if (!fill()) return 0;
    if (!is_comment(rest_)) continue;
    source_.count_idle_line();
    rest_ = {};
  }
}

bool JsonTable::find_record() {
  char next = peek();
  if (in_array_ && next == ']') {
    rest_.remove_prefix(1);
    in_array_ = false;
    if (peek() == 0) return false;
    fail_here(cell_note("bad_json", rest_, "follows the end of the JSON array"));
  }
  if (in_array_ && next == ',' && records_ > 0) {
    rest_.remove_prefix(1);
    next = peek();
  }
  if (next == 0 && in_array_)
    fail_here({"bad_json", "the JSON array is never closed; was it cut off?"});
  if (next != 0 && next != '{') fail_here(cell_note("bad_json", rest_, "is not a JSON record"));
  return next != 0;
}

void JsonTable::set(const std::string& key, Cell cell) {
  auto found = columns_.find(key);
  if (found == columns_.end()) {
    if (required_ > 0 && (!takes_keys_ || names_.size() >= SampleRow::kept_cells)) return;
    if (!takes_keys_) {
      source_.fail(latest.line,
                   {"no_key", "the first record has no key {key}", {{"key", quote(key)}}});
    }
    if (names_.size() == Tokeniser::max_cells) source_.fail_limit(Tokeniser::max_cells, "keys");
    source_.reckon(200 + key.size());
    found = columns_.emplace(key, names_.size()).first;
    names_.push_back(source_.keep(key));
    texts_.emplace_back();
    seen_.push_back(false);
    latest.cells.emplace_back();
  }
  const std::size_t column = found->second;
  if (required_ == 0 || column < required_) {
    if (seen_[column])
      source_.fail(latest.line,
                   {"repeated_key", "the key {key} is repeated", {{"key", quote(key)}}});
    if (key.find('\0') != key.npos || cell.text.find('\0') != key.npos) {
      source_.fail(latest.line,
                   {"binary_data", "{key} has a NUL character", {{"key", quote(key)}}});
    }
  }
  seen_[column] = true;
  texts_[column] = cell.text;
  latest.cells[column] = cell;
}

bool JsonTable::read_row() {
  if (!find_record()) return false;
  ++records_;
  latest.line = line_.number;
  latest.cells.assign(names_.size(), {.quoted = true, .absent = true});
  seen_.assign(names_.size(), false);
  texts_.resize(names_.size());
  Handler handler(*this);
  nlohmann::json::sax_parse(Cursor(*this), Cursor(*this), &handler,
                            nlohmann::json::input_format_t::json, false);
  for (std::size_t column = 0; column < names_.size(); ++column) {
    latest.cells[column].text = seen_[column] ? texts_[column] : std::string_view();
    if (seen_[column] || column >= required_) continue;
    const Note note("no_key", "record {record} has no key {key} with a single value",
                    {{"record", records_}, {"key", quote(names_[column])}});
    const Names others = Names(names_).subspan(required_);
    const bool lists = takes_keys_ && !others.empty();
    source_.fail(latest.line, lists ? note.advise("its other keys are {known}",
                                                  {{"known", listed_names(others)}})
                                    : note);
  }
  return true;
}

void JsonTable::fail_here(const Note& cause) const {
  const std::size_t left = line_is_open_ ? rest_.size() : 0;
  source_.fail(line_.number, line_.text.size() - std::min(left, line_.text.size()) + 1, cause);
}

void JsonTable::describe() const {
  source_.phrases.emplace_back("JSON");
  source_.phrases.push_back(ids_phrase());
}

}  // namespace overfit::reading
