// The rows of an ARFF or a KEEL file, dense or sparse.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/read/arff_header.hpp"
#include "io/read/table.hpp"

namespace overfit::reading {

/// The class is KEEL's output, or else the attribute that has such a name. What is not among KEEL's
/// inputs is unused.
class ArffTable : public Table {
 public:
  ArffTable(Source& source, const TableLayout& layout);

 private:
  bool read_row() override;
  void describe() const override;

  void find_roles();
  void drop_weight();
  void read_dense();
  void read_sparse();
  void set(std::size_t column, std::string_view text);

  Source& source_;
  ArffHeader header_;
  std::vector<ArffWord> words_;
  /// The cells that the latest row has set, if it was sparse. All others hold their zeros.
  std::vector<std::size_t> touched_;
  bool holds_zeros_ = false;
};

}  // namespace overfit::reading
