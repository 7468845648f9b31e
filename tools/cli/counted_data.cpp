#include "cli/counted_data.hpp"

#include <utility>

#include "cli/counting_options.hpp"
#include "cli/data_input.hpp"
#include "cli/object_choice.hpp"

namespace overfit::cli {

Options counted_data_options() {
  Options options = data_options() + object_options() + counting_options();
  std::erase_if(options, [](const Option& option) { return option.name == "--seed"; });
  return options +
         Options{{"--seed", "N", "Draws the --objects at random, and the partitions for sample"},
                 {"--eta", "E", "The probability that the bound may fail (default: 0.05)"}};
}

void check_sampling_options(const Arguments& arguments) {
  if (arguments.has("--engine") && arguments.text("--engine") == "sample") return;
  for (const std::string name : {"--samples", "--confidence"}) {
    if (arguments.has(name)) throw InputError(name + " needs --engine sample");
  }
  if (arguments.has("--seed") && !arguments.has("--objects")) {
    throw InputError("--seed needs --objects or --engine sample");
  }
}

LabelledData chosen_labelled_data(const Arguments& arguments, Console& console) {
  Arguments choice;
  for (const Option& option : object_options()) {
    const bool only_for_sampling = option.name == "--seed" && !arguments.has("--objects");
    if (arguments.has(option.name) && !only_for_sampling) {
      choice.set(option.name, arguments.words(option.name));
    }
  }
  DataSet data = chosen_objects(chosen_data(arguments, console), choice, console);
  std::string positive = chosen_positive(data, choice, console);
  return {std::move(data), std::move(positive)};
}

}  // namespace overfit::cli
