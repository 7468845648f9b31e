#include "bounds/conditions.hpp"
#include "jobs/bound.hpp"

namespace overfit::jobs {

std::optional<long> BoundSheet::whole(const std::string& name) const {
  std::optional<long> value;
  if (has(name)) blaming(name, [&] { value = whole_number(values_.at(name)); });
  return value;
}

Integer BoundSheet::count() const {
  if (!has("count")) return 1;
  const Rational& count = values_.at("count");
  return count.get_den() == 1 ? count.get_num() : Integer(*whole("count"));
}

Split BoundSheet::split(Train train) const {
  return {train, Control{whole("control").value_or(train.count)}};
}

Rational BoundSheet::error_rate() const {
  if (has("train_errors"))
    refuse("`train_errors` needs `train`; with `eps` give `train_error_rate`");
  return has("train_error_rate") ? values_.at("train_error_rate") : 0;
}

long BoundSheet::train_errors(Train train) const {
  if (has("train_errors") == has("train_error_rate"))
    refuse("give one of `train_errors` and `train_error_rate`");
  if (has("train_errors")) return *whole("train_errors");
  check_train_error_rate(error_rate());
  return floor(error_rate() * train.count).get_si();
}

void BoundSheet::refuse(const char* pattern) { throw InputError(Note("options_clash", pattern)); }

Train BoundSheet::give_train(const std::function<long(const Rational&)>& inverse) {
  if (has("train") == has("eps")) {
    refuse("give one of `train`, for the bound, and `eps`, for the size that it needs");
  }
  give({"eta", "$η$"}, Unrounded{values_.at("eta")});
  const long train = has("train") ? *whole("train") : inverse(values_.at("eps"));
  if (has("eps")) give({"eps", "$ε$"}, Unrounded{values_.at("eps")});
  give({"train", has("eps") ? "least train" : ""}, train);
  return {train};
}

}  // namespace overfit::jobs
