#include "io/read/open_table.hpp"

#include "io/read/arff_table.hpp"
#include "io/read/frame_table.hpp"
#include "io/read/json_table.hpp"
#include "io/read/npy.hpp"
#include "io/read/text_table.hpp"

namespace overfit::reading {
namespace {

class NpyTable : private Frame, public FrameTable {
 public:
  NpyTable(Source& source, const TableLayout& layout)
      : Frame(NpyArray(source, layout).frame()), FrameTable(source, *this, {.ids = false}) {}

 private:
  void describe() const override {}
};

}  // namespace

std::unique_ptr<Table> open_table(Source& source, const TableLayout& layout,
                                  const std::vector<std::string>& keys) {
  const long skip = layout.skip.value_or(0);
  if (source.is_npy()) return std::make_unique<NpyTable>(source, layout);
  if (looks_like_json(source, skip)) return std::make_unique<JsonTable>(source, layout, keys);
  if (looks_like_arff(source, skip)) return std::make_unique<ArffTable>(source, layout);
  return std::make_unique<TextTable>(source, layout);
}

}  // namespace overfit::reading
