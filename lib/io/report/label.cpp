#include "io/report/label.hpp"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <map>
#include <vector>

#include "exact/quote.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

/// The text must be UTF-8.
std::vector<std::string_view> split_characters(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) {
    std::size_t length = 0;
    U8_FWD_1(text, length, text.size());
    characters.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return characters;
}

/// About that of DejaVu Sans, the widest font that a reader is likely to fall back on.
double character_width(std::string_view character) {
  const auto among = [&](std::string_view set) { return set.find(character) != set.npos; };
  if (among("εδη−×≈≤≥")) return 0.8 * font_size;
  if (character.size() > 1) return (character.size() == 2 ? 1.0 : 1.35) * font_size;
  if (among(" ijlI.,:;'|/")) return 0.33 * font_size;
  if (among("frt()[]-!")) return 0.41 * font_size;
  if (among("mwMW@%")) return font_size;
  const bool capital = character[0] >= 'A' && character[0] <= 'Z';
  return (capital || among("#&+<=>^~") ? 0.82 : 0.63) * font_size;
}

double text_width(std::string_view text) {
  double width = 0;
  for (const std::string_view character : split_characters(text)) {
    width += character_width(character);
  }
  return width;
}

/// Names of models often differ only at the end.
std::string without_middle(const std::string& text, double room) {
  if (text_width(text) <= room) return text;
  const std::vector<std::string_view> characters = split_characters(text);
  std::string head;
  std::string tail;
  double width = character_width("…");
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const std::string_view next = characters[i % 2 == 0 ? i / 2 : characters.size() - 1 - i / 2];
    width += character_width(next);
    if (width > room) break;
    if (i % 2 == 0) {
      head += next;
    } else {
      tail.insert(0, next);
    }
  }
  return head + "…" + tail;
}

std::string without_end(const std::string& text, double room) {
  if (text_width(text) <= room) return text;
  std::string head;
  double width = character_width("…");
  for (const std::string_view next : split_characters(text)) {
    width += character_width(next);
    if (width > room) break;
    head += next;
  }
  return head + "…";
}

/// The groups of different texts that are shown alike.
std::vector<std::vector<std::size_t>> look_alikes(const std::vector<std::string>& texts,
                                                  const std::vector<std::string>& shown) {
  std::map<std::string, std::vector<std::size_t>> by_look;
  for (std::size_t i = 0; i < shown.size(); ++i) by_look[shown[i]].push_back(i);
  std::vector<std::vector<std::size_t>> groups;
  for (const auto& [look, group] : by_look) {
    const std::string& first = texts[group.front()];
    if (std::ranges::any_of(group, [&](std::size_t i) { return texts[i] != first; })) {
      groups.push_back(group);
    }
  }
  return groups;
}

/// Where the group's texts part, or where the character or the short number there begins.
std::size_t start_of_difference(const std::vector<std::string>& texts,
                                const std::vector<std::size_t>& group) {
  const std::string& first = texts[group.front()];
  std::size_t start = first.size();
  for (const std::size_t i : group) {
    start =
        std::min<std::size_t>(start, std::ranges::mismatch(first, texts[i]).in1 - first.begin());
  }
  while (start > 0 && U8_IS_TRAIL(first[start])) --start;
  constexpr std::size_t short_number = 8;
  const std::size_t number = first.substr(0, start).find_last_not_of("0123456789") + 1;
  return start - number <= short_number ? number : start;
}

/// A stretch of a formula in one style.
struct StyledRun {
  std::string text;
  bool italic = false;
  int level = 0;  ///< 1 is raised and -1 lowered.
};

std::vector<StyledRun> styled_runs(std::string_view text) {
  std::vector<StyledRun> runs(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool italic = runs.back().italic;
    const int level = runs.back().level;
    if (text[i] == '$') {
      runs.push_back({"", !italic, level});
    } else if (text.substr(i, 2) == "^{" || text.substr(i, 2) == "_{") {
      runs.push_back({"", italic, text[i++] == '^' ? 1 : -1});
    } else if (text[i] == '}' && level != 0) {
      runs.push_back({"", italic, 0});
    } else {
      runs.back().text += text[i];
    }
  }
  std::erase_if(runs, [](const StyledRun& run) { return run.text.empty(); });
  return runs;
}

}  // namespace

std::string escape_xml(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    const bool is_markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    result += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return result;
}

Label formula(std::string_view text) {
  Label label;
  int shift = 0;
  for (const StyledRun& run : styled_runs(text)) {
    // Not every viewer knows baseline-shift, so each run moves from where the last one stood.
    const int wanted = run.level > 0 ? -5 : -3 * run.level;
    std::string style;
    if (wanted != shift) style += fmt::format(" dy=\"{}\"", wanted - shift);
    if (run.level != 0) style += " font-size=\"9\"";
    if (run.italic) style += " font-style=\"italic\"";
    shift = wanted;
    const std::string escaped = escape_xml(run.text);
    label.markup += style.empty() ? escaped : fmt::format("<tspan{}>{}</tspan>", style, escaped);
    label.width += text_width(run.text) * (run.level == 0 ? 1 : 0.75);
  }
  return label;
}

std::string html_formula(std::string_view text) {
  std::string html;
  for (const StyledRun& run : styled_runs(text)) {
    std::string part = escape_xml(run.text);
    if (run.italic) part = fmt::format("<i>{}</i>", part);
    if (run.level != 0) part = fmt::format("<{0}>{1}</{0}>", run.level > 0 ? "sup" : "sub", part);
    html += part;
  }
  // A line never breaks at "=".
  for (auto at = html.find(" = "); at != html.npos; at = html.find(" = ", at)) {
    html.replace(at, 3, "&nbsp;=&nbsp;");
  }
  return html;
}

Label name_label(std::string_view name, double room) {
  return name_labels({std::string(name)}, room).front();
}

std::vector<Label> name_labels(const std::vector<std::string>& names, double room) {
  std::vector<std::string> texts;
  std::vector<std::string> shown;
  shown.reserve(names.size());
  for (const std::string& name : names) {
    shown.push_back(without_middle(texts.emplace_back(printable(name)), room));
  }
  for (const auto& group : look_alikes(texts, shown)) {
    const std::size_t start = start_of_difference(texts, group);
    for (const std::size_t i : group) shown[i] = without_end("…" + texts[i].substr(start), room);
  }
  for (const auto& group : look_alikes(texts, shown)) {
    for (const std::size_t i : group)
      shown[i] = without_end(fmt::format("{}: {}", i + 1, texts[i]), room);
  }
  std::vector<Label> labels;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string tooltip =
        shown[i] == texts[i] ? "" : fmt::format("<title>{}</title>", escape_xml(texts[i]));
    labels.push_back({tooltip + escape_xml(shown[i]), text_width(shown[i])});
  }
  return labels;
}

std::string typeset(std::string_view number) {
  if (const std::size_t gap = number.find(' '); gap != number.npos) {
    return typeset(number.substr(0, gap)) + ' ' + typeset(number.substr(gap + 1));
  }
  std::string text;
  for (const char c : number) {
    if (c == '~') {
      text += "≈";
    } else if (c == '-') {
      text += "−";
    } else if (c == 'e') {
      text += "×10^{";
    } else {
      text += c;
    }
  }
  return number.find('e') == number.npos ? text : text + '}';
}

std::string typeset_value(const Quantity& value, int digits) {
  // Up to a million, a few more digits read better than a power of ten.
  const std::string text = rounded_text(value, digits);
  const std::size_t mark = text.find('e');
  const bool moderate = mark != text.npos && mark + 2 == text.size() && text.back() < '6';
  return typeset(moderate ? rounded_text(value, text.back() - '0' + 1) : text);
}

std::string grouped(std::size_t count) {
  std::string digits = std::to_string(count);
  for (long at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace overfit::report
