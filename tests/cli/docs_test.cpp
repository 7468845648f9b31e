// Runs every console block of the README and the docs: a line "$ COMMAND", and then its output, in
// which a line "..." stands for any lines.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <sstream>
#include <vector>

#include "support/program.hpp"

namespace overfit::test {
namespace {

using TextLines = std::vector<std::string>;

TextLines lines_of(const std::string& text) {
  TextLines lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

struct DocExample {
  std::string command;
  TextLines output;
};

std::vector<DocExample> examples_in(const std::string& page) {
  std::vector<DocExample> examples;
  bool in_block = false;
  for (const std::string& line : lines_of(read_file(source_path(page)))) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
    } else if (in_block && line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else if (in_block) {
      DocExample& example = examples.at(examples.size() - 1);
      if (example.command.ends_with('\\') || example.command.ends_with('|')) {
        example.command += '\n' + line;
      } else {
        example.output.push_back(line);
      }
    }
  }
  return examples;
}

bool lines_match(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown.front() == "...") {
    return lines_match(shown.subspan(1), printed) ||
           (!printed.empty() && lines_match(shown, printed.subspan(1)));
  }
  return !printed.empty() && shown.front() == printed.front() &&
         lines_match(shown.subspan(1), printed.subspan(1));
}

TextLines pages_with_examples() {
  TextLines pages{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    const std::string page = "docs/" + entry.path().filename().string();
    if (page.ends_with(".md") && !examples_in(page).empty()) pages.push_back(page);
  }
  return pages;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, ShowsWhatTheProgramPrints) {
  const std::vector<DocExample> examples = examples_in(GetParam());
  EXPECT_FALSE(examples.empty());
  for (const auto& [command, output] : examples) {
    const Finished run = run_shell(command);
    EXPECT_EQ(run.status, 0) << command << '\n' << run.err;
    EXPECT_TRUE(lines_match(output, lines_of(run.out))) << command << '\n' << run.out;
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages_with_examples()),
                         [](const auto& page) {
                           std::string name = std::filesystem::path(page.param).stem();
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace overfit::test
