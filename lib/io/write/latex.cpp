// A document for a paper. It needs no package.
#include <fmt/core.h>

#include <ostream>
#include <utility>

#include "io/write/layout.hpp"
#include "io/write/markup.hpp"

namespace overfit {
namespace {

// In characters of the small type: the width of a page, and of one of its two columns.
constexpr std::size_t page_width = 84;
constexpr std::size_t column_width = 52;

class LatexWriter {
 public:
  LatexWriter(std::ostream& out, const Document& document)
      : out_(out), notes_(document.notes), spelling_(document.spelling) {}

  void operator()(const Paragraph& paragraph) {
    if ((paragraph.forms & in::latex) != 0) write_prose(paragraph.parts);
  }

  /// One with a title or a caption floats. Any other stands where it is put.
  void operator()(const Display& display) {
    if ((display.forms & in::latex) == 0) return;
    const Layout layout = layout_of(display, in::latex, page_width);
    if (layout.parts.empty()) return;
    const std::string opening =
        in_a_row({display.title.empty() ? "" : display.title + ".", display.caption});
    const char* kind = layout.parts.size() > 1 || width_of(layout.parts.front()) > column_width
                           ? "table*"
                           : "table";
    if (!opening.empty()) {
      out_ << fmt::format("\\begin{{{}}}\n", kind)
           << "\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n";
    }
    for (const Layout::Part& part : layout.parts) {
      if (&part != &layout.parts.front()) out_ << "\\par\\medskip\n";
      write_tabular(part, display.listing.rows);
    }
    if (opening.empty()) return write_prose(layout.legend);
    out_ << fmt::format("\\caption{{{}}}\n\\end{{{}}}\n\n",
                        latex_of({opening, in_a_row(layout.legend), take_notes()}), kind);
    has_caption_ = true;
  }

  void operator()(const Verbatim& verbatim) {
    if ((verbatim.forms & in::latex) != 0) verbatim.write(out_);
  }

  void finish() {
    if (!has_caption_) write_prose({take_notes()});
    if (has_rare_letters_)
      out_ << "% pdfLaTeX shows some letters above as U+XXXX. XeLaTeX and LuaLaTeX can set them.\n";
  }

 private:
  std::string latex_of(const std::vector<std::string>& markup) {
    std::string latex = as_latex(in_a_row(markup));
    has_rare_letters_ = has_rare_letters_ || latex.find("\\Umathcode") != std::string::npos;
    return latex;
  }

  /// Any one table may be copied alone, so each caption has the doubts. The first has every note.
  std::string take_notes() {
    std::string sentences = in_a_row(caption_sentences(notes_, spelling_));
    std::erase_if(notes_, [](const Note& note) { return note.kind() != Note::Kind::doubt; });
    return sentences;
  }

  void write_prose(const std::vector<std::string>& markup) {
    const std::string latex = latex_of(markup);
    out_ << (latex.empty() ? "\n" : "\n" + latex + "\n\n");
  }

  void write_tabular(const Layout::Part& part, std::size_t rows) {
    const auto write_row = [&](auto markup_of) {
      const char* gap = "";
      for (const Layout::Column& column : part)
        out_ << std::exchange(gap, " & ") << latex_of({markup_of(column)});
      out_ << " \\\\\n";
    };
    out_ << "\\begin{tabular}{";
    for (const Layout::Column& column : part) out_ << (column.holds_words ? 'l' : 'r');
    out_ << "}\n\\hline\n";
    write_row([](const Layout::Column& column) { return column.label; });
    out_ << "\\hline\n";
    for (std::size_t row = 0; row < rows && out_; ++row)
      write_row([&](const Layout::Column& column) { return cell_markup(column.at(row)); });
    out_ << "\\hline\n\\end{tabular}\n";
  }

  std::ostream& out_;
  std::vector<Note> notes_;
  Spelling spelling_;
  bool has_caption_ = false;
  bool has_rare_letters_ = false;
};

}  // namespace

void write_latex(std::ostream& out, const Document& document) {
  LatexWriter writer(out, document);
  for (const Passage& passage : document.passages) std::visit(writer, passage);
  writer.finish();
}

}  // namespace overfit
