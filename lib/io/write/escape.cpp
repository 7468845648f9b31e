#include "io/write/escape.hpp"

#include "exact/quote.hpp"

namespace overfit {

std::string escape_csv(std::string_view text) {
  const std::size_t start = text.find_first_not_of(' ');
  const bool formula = start != std::string_view::npos &&
                       std::string_view("=+-@\t\r").find(text[start]) != std::string_view::npos;
  std::string cell = formula ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  const bool plain = cell.find_first_of(",;\"\t\r\n #%") == std::string::npos;
  return plain ? cell : '"' + cell + '"';
}

std::string escape_latex(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    switch (c) {
      case '\\':
        result += "\\textbackslash{}";
        break;
      case '~':
        result += "\\textasciitilde{}";
        break;
      case '^':
        result += "\\textasciicircum{}";
        break;
      case '<':
        result += "\\textless{}";
        break;
      case '>':
        result += "\\textgreater{}";
        break;
      case '|':
        result += "\\textbar{}";
        break;
      // At the start of a row, these would be read as arguments of the \\ before them.
      case '[':
        result += "{[}";
        break;
      case '*':
        result += "{*}";
        break;
      default:
        if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) result += '\\';
        result += c;
    }
  }
  return result;
}

}  // namespace overfit
