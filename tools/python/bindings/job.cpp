#include "python/bindings/job.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "cli/amounts.hpp"
#include "cli/analysis_job.hpp"
#include "cli/count_job.hpp"
#include "overfit/core/checkpoint.hpp"

namespace overfit::python {

RunControl Job::run() {
  RunControl control{.stop = stop_.get_token(), .progress = [this](const Progress& now) {
                       const std::scoped_lock lock(mutex_);
                       progress_ = now;
                     }};
  read("--threads", control.threads);
  if (control.threads < 0 || control.threads > RunControl::max_threads) {
    throw InputError(fmt::format("--threads: {} is not from 1 to {}, or 0 for all cores",
                                 control.threads, RunControl::max_threads));
  }
  needs({"--checkpoint-interval"}, has("--checkpoint"), "--checkpoint");
  if (has("--checkpoint") && !checkpoint_) {
    CheckpointOptions options{.note = [this](const std::string& line) { notes.push_back(line); }};
    read("--checkpoint-interval", options.interval, [](const std::string& given) {
      return std::chrono::milliseconds(cli::parse_milliseconds(given));
    });
    checkpoint_ = open_checkpoint(text("--checkpoint"), options);
  }
  control.checkpoint = checkpoint_;
  return control;
}

CountOptions Job::counting() { return cli::chosen_count(*this, run()); }

FamilyOptions Job::family() {
  FamilyOptions options{.max_errors = optional_integer("--max-errors"), .run = run()};
  read("--max-classifiers", options.max_classifiers, 1L);
  return options;
}

Rational Job::confidence() const { return cli::chosen_confidence(*this); }

std::vector<Rational> Job::eps(Split split) const { return cli::chosen_eps(*this, split); }

Split Job::split(long objects) const {
  return {Objects{objects}, Train{optional_integer("--train").value_or(objects / 2)}};
}

void Job::read(const std::string& name, long& value) const {
  value = optional_integer(name).value_or(value);
}

void Job::read(const std::string& name, std::uint64_t& value, long least) const {
  if (!has(name)) return;
  const long given = integer(name);
  if (given < least) {
    throw InputError(fmt::format("{}: {} is {}", name, given,
                                 least == 0 ? "negative" : fmt::format("less than {}", least)));
  }
  value = given;
}

void Job::needs(std::initializer_list<const char*> names, bool met, const char* what) const {
  for (const char* name : names) {
    if (!met && has(name)) throw InputError(fmt::format("{} needs {}", name, what));
  }
}

void Job::needs_sampling(const CountOptions& counting) const {
  cli::check_only_if_sampled(*this, counting.engine == Engine::sample);
}

std::vector<std::string> Job::close() {
  checkpoint_.reset();
  return std::exchange(notes, {});
}

Progress Job::progress() {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

py::str text_of(const std::function<void(std::ostream&)>& write) {
  std::ostringstream out;
  {
    const py::gil_scoped_release release;
    write(out);
  }
  return as_text(out.view());
}

}  // namespace overfit::python
