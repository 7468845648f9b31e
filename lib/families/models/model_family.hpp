// What a model family implements. To add one, define its entry in a new file, and list it in
// kinds.cpp.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/bits.hpp"
#include "families/models/curve_tally.hpp"
#include "overfit/families/model.hpp"

namespace overfit::models {

/// Columns are listed by their errors, so the rule "first" is the optimistic one here.
enum class Choice { pessimistic, optimistic, random, discrepancy };

/// A column under construction, packed as in `ErrorMatrix::bits`.
struct Column {
  std::vector<Word> words;

  explicit Column(long objects) : words(words_for(objects)) {}

  void flip(long object) { flip_bit(words, object); }
  void flip_range(long first, long count) {
    for (long object = first; object < first + count; ++object) flip(object);
  }
};

/// Calls `visit` with each set of `size` of the `count` objects from `first` flipped, and leaves
/// the column as it was.
void for_each_flip(Column& column, long first, long count, long size,
                   const std::function<void()>& visit);

using ColumnSink = std::function<void(const Column&)>;

class Family {
 public:
  virtual ~Family() = default;

  [[nodiscard]] virtual Integer classifiers() const = 0;
  [[nodiscard]] virtual long least_errors() const = 0;

  /// Emits each distinct column once. `blank` has no errors.
  virtual void columns(Column blank, const ColumnSink& emit) const = 0;
  /// Whether the order of `columns` is part of the family.
  [[nodiscard]] virtual bool keeps_order() const { return false; }

  [[nodiscard]] virtual bool covers(Choice /*choice*/) const { return true; }
  /// Adds every partition to the tally. Called only for a choice that the family covers.
  virtual void count(Choice choice, CurveTally& tally) const = 0;
  /// q(a) by column, if it has a formula.
  [[nodiscard]] virtual std::vector<Rational> chosen(Choice /*choice*/, Split /*split*/) const {
    return {};
  }
};

using FamilyPointer = std::unique_ptr<const Family>;

/// The user's parameters: none is negative, and the required ones are there.
struct Given {
  long objects;
  const std::map<std::string, long>& values;

  [[nodiscard]] long value_or(const std::string& name, long otherwise) const;
  /// A number of objects, 0 if it was not given. Throws InputError if it passes L.
  [[nodiscard]] long size(const std::string& name) const;
  /// Throws InputError if the family, which takes `formula` = `needed` objects, does not fit.
  void check_fit(long needed, const std::string& formula) const;
};

struct Entry {
  ModelKind kind;
  FamilyPointer (*make)(const Given&);
};

[[nodiscard]] std::vector<Entry> entries();

[[nodiscard]] inline ModelParameter core_parameter() {
  return {"core", "Objects on which every column errs (default: 0)", false};
}

/// Every pattern of at most `height` errors on `width` objects, after the core.
[[nodiscard]] FamilyPointer make_interval(long core, long width, long height);

/// The core, and `branches` monotone chains of `length` steps from it.
[[nodiscard]] FamilyPointer make_bundle(long core, long branches, long length);

}  // namespace overfit::models
