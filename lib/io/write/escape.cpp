#include "io/write/escape.hpp"

#include <map>
#include "exact/quote.hpp"
#include "exact/unicode.hpp"

namespace overfit {

std::string escape_csv(std::string_view text) {
  const std::size_t start = text.find_first_not_of(' ');
  const bool formula = start != std::string_view::npos &&
                       std::string_view("=+-@\t\r").find(text[start]) != std::string_view::npos;
  std::string cell = formula ? "'" : "";
  for (const char c : with_controls_escaped(text, Escape::table)) cell.append(c == '"' ? 2 : 1, c);
  const bool plain = cell.find_first_of(",;\"\t\r\n #%") == std::string::npos;
  return plain ? cell : '"' + cell + '"';
}

std::string escape_latex(std::string_view text) {
  // At the start of a row, [ and * would be read as arguments of the \\ before them.
  static const std::map<char, std::string_view> spelled{{'\\', "\\textbackslash{}"},
                                                        {'~', "\\textasciitilde{}"},
                                                        {'^', "\\textasciicircum{}"},
                                                        {'<', "\\textless{}"},
                                                        {'>', "\\textgreater{}"},
                                                        {'|', "\\textbar{}"},
                                                        {'[', "{[}"},
                                                        {'*', "{*}"}};
  std::string result;
  for (const char c : printable(text)) {
    if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) result += '\\';
    result += spelled.contains(c) ? spelled.at(c) : std::string_view(&c, 1);
  }
  return result;
}

}  // namespace overfit
