// What every bound call takes and gives.
#pragma once

#include <functional>
#include <iosfwd>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/families/family_options.hpp"
#include "overfit/io/format.hpp"
#include "python/bindings/casters.hpp"

namespace overfit::python {

/// A call's options, under the command line's names. Another thread may watch it and stop it.
class Job : public cli::Arguments {
 public:
  [[nodiscard]] RunControl run();
  [[nodiscard]] CountOptions counting();
  [[nodiscard]] FamilyOptions family();
  [[nodiscard]] Rational confidence() const;
  /// --eps for this split: empty if it was not given.
  [[nodiscard]] std::vector<Rational> eps(Split split) const;
  /// --train, or half of the objects.
  [[nodiscard]] Split split(long objects) const;

  // Each leaves `value` as it is if the option was not given.
  void read(const std::string& name, long& value) const;
  void read(const std::string& name, std::uint64_t& value, long least) const;
  template <typename Value, typename Parse>
  void read(const std::string& name, Value& value, Parse parse) const {
    if (has(name)) value = parsed(name, parse);
  }

  /// Throws InputError if one of `names` is given although `met` is false.
  void needs(std::initializer_list<const char*> names, bool met, const char* what) const;

  /// The same for the options of a sample.
  void needs_sampling(const CountOptions& counting) const;

  /// Unlocks the checkpoint, and hands over the notes.
  [[nodiscard]] std::vector<std::string> close();

  void stop() { stop_.request_stop(); }
  [[nodiscard]] Progress progress();

  /// For the user to read once the call is over.
  std::vector<std::string> notes;

 private:
  std::stop_source stop_;
  std::mutex mutex_;
  Progress progress_;
  std::shared_ptr<Checkpoint> checkpoint_;
};

/// A result and its writer. Python reads its JSON, so the two cannot drift apart.
struct Written {
  std::function<void(std::ostream&, Format)> write;
};

template <typename Result>
[[nodiscard]] Written written(Result result, void (*write)(std::ostream&, const Result&, Format)) {
  return {[result = std::move(result), write](std::ostream& out, Format format) {
    write(out, result, format);
  }};
}

/// What `write` writes, which it does without the GIL.
[[nodiscard]] py::str text_of(const std::function<void(std::ostream&)>& write);

using WithoutGil = py::call_guard<py::gil_scoped_release>;

// One for each file.
void bind_inputs(py::module_& core);
void bind_analysis(py::module_& core);
void bind_families(py::module_& core);
void bind_formulas(py::module_& core);
void bind_selection(py::module_& core);
void bind_verify(py::module_& core);
void bind_report(py::module_& core);

}  // namespace overfit::python
