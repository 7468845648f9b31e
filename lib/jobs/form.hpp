// How a front end fills a request and runs its job, knowing neither's type.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "jobs/option.hpp"
#include "jobs/output_files.hpp"
#include "overfit/jobs/request.hpp"

namespace overfit::jobs {

/// An empty request, and the options that refer to it.
struct Form {
  std::shared_ptr<Request> request;
  Options options;
  /// Call it once.
  std::function<Output()> run;

  /// By its public name. Null if there is none.
  [[nodiscard]] const Option* find(const std::string& name) const;
  /// Each requires that option. One text is split at its commas if the option takes names.
  void set(const std::string& name, const std::string& text) const;
  void set_words(const std::string& name, const Words& words) const;
};

/// Spells the fields of these options, and no others. `spell` gets an option that refers to no
/// request, and a value or "".
[[nodiscard]] Spelling spelling_of(const Options& options,
                                   std::string (*spell)(const Option&, const std::string&));

/// One of a job's variants, such as a bound of `bound`.
struct JobKind {
  std::string name;
  std::string summary;
  /// Patterns, as for a Note.
  Words examples;
};

/// Throws InputError for an unknown job or kind.
[[nodiscard]] Form form_of(const std::string& job, const std::string& kind = "");
[[nodiscard]] std::vector<JobKind> kinds_of(const std::string& job);

template <typename AnyRequest>
[[nodiscard]] Form make_form(Options (*options_of)(AnyRequest&), AnyRequest blank = {}) {
  const auto request = std::make_shared<AnyRequest>(std::move(blank));
  return {request, with_force(options_of(*request), request->force),
          [request]() -> Output { return run(std::move(*request)); }};
}

}  // namespace overfit::jobs
