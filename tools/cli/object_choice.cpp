#include "cli/object_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "exact/quote.hpp"
#include "families/classes.hpp"
#include "overfit/families/subsample.hpp"

namespace overfit::cli {
namespace {

SubsampleOptions chosen_subsample(const Arguments& arguments) {
  for (const char* name : {"--seed", "--unbalanced"}) {
    if (arguments.has(name) && !arguments.has("--objects")) {
      throw InputError(fmt::format("{} needs --objects, the size of the subsample", name));
    }
  }
  SubsampleOptions options{.balanced = !arguments.has("--unbalanced")};
  if (const auto seed = arguments.optional_integer("--seed")) {
    if (*seed < 0) throw InputError(fmt::format("--seed: {} is negative", *seed));
    options.seed = *seed;
  }
  return options;
}

std::string class_sizes(const DataSet& data) {
  const std::vector<std::string> classes = data.classes();
  if (classes.size() > 6) return fmt::format("{} classes", classes.size());
  std::string text;
  for (const std::string& name : classes) {
    text += fmt::format("{}{} of class {}", text.empty() ? "" : ", ",
                        std::ranges::count(data.labels(), name), quote(name));
  }
  return text;
}

bool sounds_positive(std::string label) {
  for (char& letter : label) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return std::ranges::any_of(
      std::initializer_list<const char*>{"1", "+1", "1.0", "+", "true", "yes", "positive"},
      [&](const char* word) { return label == word; });
}

}  // namespace

Options object_options() {
  return {
      {"--positive", "VALUE", "The positive class; all others are negative"},
      {"--classes", "A,B", "Keep only the objects of these classes"},
      {"--objects", "L", "Keep this many objects: the first of each class, in equal numbers"},
      {"--seed", "N", "Draw those objects at random, the same way on every platform"},
      {"--unbalanced", "", "Take those objects without regard to their classes"},
  };
}

DataSet chosen_objects(const DataSet& data, const Arguments& arguments, Console& console) {
  const SubsampleOptions options = chosen_subsample(arguments);
  if (!arguments.has("--classes") && !arguments.has("--objects")) return data;
  DataSet kept =
      arguments.has("--classes") ? select_classes(data, arguments.list("--classes")) : data;
  if (arguments.has("--objects")) kept = subsample(kept, arguments.integer("--objects"), options);
  console.note(fmt::format("kept {} of the {} objects: {}", kept.objects(), data.objects(),
                           class_sizes(kept)));
  return kept;
}

std::string chosen_positive(const DataSet& data, const Arguments& arguments, Console& console) {
  if (arguments.has("--positive")) return arguments.text("--positive");
  const std::vector<std::string> classes =
      arguments.has("--classes") ? arguments.list("--classes") : data.classes();
  if (classes.size() > 2) {
    throw InputError(
        fmt::format("there are {} classes ({}): name one with --positive, or two with --classes",
                    classes.size(), quoted_classes(data)));
  }
  const bool second = !arguments.has("--classes") && !sounds_positive(classes.front()) &&
                      sounds_positive(classes.back());
  const std::string& positive = second ? classes.back() : classes.front();
  console.note(
      fmt::format("took {} for the positive class; --positive names another", quote(positive)));
  return positive;
}

}  // namespace overfit::cli
