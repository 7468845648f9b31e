#include "jobs/bound.hpp"

#include "jobs/form.hpp"

namespace overfit::jobs {

using BoundMaker = BoundKind();
BoundMaker finite_kind, capacity_kind, sauer_kind, serfling_kind, occam_kind, iid_kind,
    inversion_kind;

namespace {

const std::vector<BoundKind>& bound_kinds() {
  static const std::vector<BoundKind> kinds{finite_kind(),   capacity_kind(), sauer_kind(),
                                            serfling_kind(), occam_kind(),    iid_kind(),
                                            inversion_kind()};
  return kinds;
}

Options bound_options(BoundRequest& request) {
  Options options;
  for (const BoundParameter& parameter : entry_named(bound_kinds(), request.name).parameters) {
    const std::string& name = parameter.label.name;
    const bool is_flag = parameter.label.value.empty();
    Option made = option(
        parameter.label, [&request, name] { return request.values.contains(name); },
        [&request, name, is_flag](const std::string& text) {
          if (name == "max_work")
            return static_cast<void>(request.values[name] = parse_seconds(text));
          if (!is_flag || parse_yes_or_no(text))
            request.values[name] = is_flag ? 1 : parse_rational(text);
        });
    made.is_required = parameter.is_required;
    if (is_flag) {
      made.kind = Option::Kind::flag;
      made.value = "yes";
    }
    options.push_back(made);
  }
  return options;
}

}  // namespace

Answer<std::map<std::string, Quantity>> run(BoundRequest request) {
  Session session(request, bound_options(request));
  for (const auto& given : request.values)
    static_cast<void>(entry_named(session.options(), given.first));
  BoundSheet sheet(session, request);
  entry_named(bound_kinds(), request.name).compute(sheet);
  std::map<std::string, Quantity> values;
  for (const auto& [heading, cell] : sheet.fields) {
    const auto* count = std::get_if<long>(&cell);
    values[heading.key] = count != nullptr ? Quantity(Rational(*count)) : quantity_in(cell);
  }
  return session.described(std::move(values),
                           [fields = sheet.fields](const auto&) { return document_of(fields); });
}

Form bound_form(const std::string& kind) {
  BoundRequest request;
  request.name = kind;
  return make_form(bound_options, request);
}

std::vector<JobKind> bound_job_kinds() {
  std::vector<JobKind> kinds;
  for (const BoundKind& kind : bound_kinds())
    kinds.push_back({kind.name, kind.summary, kind.examples});
  return kinds;
}

}  // namespace overfit::jobs
