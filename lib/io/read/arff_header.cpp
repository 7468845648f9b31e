#include "io/read/arff_header.hpp"

#include <algorithm>
#include <span>

#include "io/read/labels.hpp"
#include "io/read/tokeniser.hpp"

namespace overfit::reading {
namespace {

/// Takes a quoted word off the text. False if it is never closed.
bool take_arff_quote(std::string_view& text, std::string& word) {
  const char mark = text.front();
  for (std::size_t at = 1; at < text.size(); ++at) {
    const bool doubled = text[at] == mark && at + 1 < text.size() && text[at + 1] == mark;
    if (text[at] == mark && !doubled) {
      text.remove_prefix(at + 1);
      return true;
    }
    const bool escaped = doubled || (text[at] == '\\' && at + 1 < text.size());
    const char c = text[escaped ? ++at : at];
    const std::size_t control = escaped ? std::string_view("tnr").find(c) : std::string_view::npos;
    word += control == std::string_view::npos ? c : "\t\n\r"[control];
  }
  return false;
}

bool is_arff_comment(std::string_view line) {
  return trimmed(line).empty() || trimmed(line).starts_with('%') || is_comment(line);
}

/// Commas part the items of a list. One without commas is parted by blanks.
std::vector<std::string> arff_list(Source& source, std::span<const ArffWord> words) {
  const bool commas = std::ranges::count(words, ',', &ArffWord::mark) > 0;
  std::vector<std::string> items;
  bool is_open = false;
  for (const ArffWord& word : words) {
    if (word.mark == 0 && is_open) items.back() += ' ' + source.keep(word.text);
    if (word.mark == 0 && !is_open) items.push_back(source.keep(word.text));
    is_open = commas && word.mark == 0;
  }
  return items;
}

void declare_attribute(Source& source, long line, std::span<const ArffWord> words,
                       ArffHeader& header) {
  const auto is_type = [](const ArffWord& word) {
    const std::string type = lowered(word.text.substr(0, word.text.find('[')));
    return word.mark == '{' || type == "numeric" || type == "real" || type == "integer" ||
           type == "string" || type == "date" || type == "relational";
  };
  const auto type =
      words.empty() ? words.end() : std::find_if(words.begin() + 1, words.end(), is_type);
  if (type == words.end())
    source.fail(line, {"bad_arff", "the attribute has no name, or no known type"});
  std::string name = words.front().text;
  for (auto word = words.begin() + 1; word != type; ++word) name += ' ' + word->text;
  if (header.names.size() == Tokeniser::max_cells)
    source.fail_limit(Tokeniser::max_cells, "attributes");
  source.reckon(sizeof(ArffAttribute) * 4 + 100 * words.size());
  header.names.push_back(source.keep(trimmed(name)));
  ArffAttribute& attribute = header.attributes.emplace_back();
  const std::string kind = lowered(type->text);
  if (kind == "relational") {
    source.fail(line,
                cell_note("bad_arff", name, "is relational: it holds a table for each object"));
  }
  if (type->mark == 0) {
    attribute.is_number = kind != "string" && kind != "date";
    if (attribute.is_number) attribute.zero = "0";
    return;
  }
  const auto end = std::ranges::find(type, words.end(), '}', &ArffWord::mark);
  if (end == words.end())
    source.fail(line, cell_note("bad_arff", name, "has a list of values that is never closed"));
  for (const std::string& value : arff_list(source, {type, end})) {
    if (attribute.values.empty()) attribute.zero = value;
    attribute.values.insert(plain_label(value));
  }
}

void declare(Source& source, long line, std::span<const ArffWord> words, ArffHeader& header) {
  const std::string keyword = lowered(words.front().text);
  if (keyword == "@attribute") {
    declare_attribute(source, line, words.subspan(1), header);
  } else if (keyword == "@inputs" || keyword == "@input") {
    header.inputs = arff_list(source, words.subspan(1));
  } else if (keyword == "@outputs" || keyword == "@output") {
    header.outputs = arff_list(source, words.subspan(1));
  } else if (keyword != "@relation") {
    source.fail(line,
                cell_note("bad_arff", words.front().text, "is no declaration of ARFF or KEEL"));
  }
}

}  // namespace

void append_arff_words(const Source& source, const Line& line, std::vector<ArffWord>& words) {
  for (auto text = trimmed(line.text); !text.empty() && text[0] != '%'; text = trimmed(text)) {
    if (words.size() == Tokeniser::max_cells)
      source.fail_limit(Tokeniser::max_cells, "words in a row");
    ArffWord& word = words.emplace_back();
    if (text[0] == '\'' || text[0] == '"') {
      if (take_arff_quote(text, word.text)) continue;
      source.fail(line.number, {"bad_quotes", "a quote that is never closed"});
    }
    const std::size_t length = std::min(text.find_first_of(",{} \t"), text.size());
    if (length == 0) word.mark = text[0];
    word.text = text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
}

bool looks_like_arff(Source& source, long skip) {
  Line line;
  std::string start;
  while (start.empty() && source.next(line)) {
    if (line.number > skip && !is_arff_comment(line.text))
      start = lowered(trimmed(line.text).substr(0, 10));
    source.count_idle_line();
  }
  source.rewind();
  return start.starts_with("@relation") || start == "@attribute";
}

ArffHeader read_arff_header(Source& source, long skip) {
  ArffHeader header;
  // A declaration runs up to the next one.
  std::vector<ArffWord> words;
  long start = 0;
  for (Line line; header.last_line == 0;) {
    if (!source.next(line))
      source.fail({"bad_arff", "the header does not end in @data; was it cut off?"});
    const std::string keyword = lowered(trimmed(line.text).substr(0, 9));
    if (!keyword.starts_with('@') || keyword == "@relation") source.count_idle_line();
    if (line.number <= skip || is_arff_comment(line.text)) continue;
    if (keyword.starts_with('@')) {
      if (!words.empty()) declare(source, start, words, header);
      words.clear();
      start = line.number;
    }
    if (keyword.starts_with("@data")) header.last_line = line.number;
    if (keyword == "@relation") line.text = "@relation";  // Its name is free text.
    append_arff_words(source, line, words);
  }
  if (header.names.empty()) source.fail(header.last_line, {"bad_arff", "no attribute is declared"});
  if (words.size() > 1)
    source.fail(header.last_line, {"bad_arff", "@data must stand alone in its line"});
  return header;
}

}  // namespace overfit::reading
