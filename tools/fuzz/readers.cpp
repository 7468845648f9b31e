// A libFuzzer target for both readers. The first byte picks the options, and the rest is the file.
// A reader must return or throw overfit::Error with one line, and a matrix that it returns must
// come back the same from write_matrix.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>

#include "overfit/exact/error.hpp"
#include "overfit/io/read_data.hpp"
#include "overfit/io/read_matrix.hpp"
#include "overfit/io/write_matrix.hpp"

namespace {

using namespace overfit;

void require(bool holds) {
  if (!holds) std::abort();
}

void require_one_line(std::string_view text) {
  require(!text.empty() && text.find_first_of("\r\n") == std::string_view::npos);
}

void require_round_trip(const ErrorMatrix& matrix) noexcept {
  std::stringstream text;
  write_matrix(text, matrix);
  const ErrorMatrix again = read_matrix(text, "written").matrix;
  require(again.objects() == matrix.objects() && again.classifiers() == matrix.classifiers());
  require(again.object_ids() == matrix.object_ids());
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    require(again.name(column) == matrix.name(column) && again.find(matrix.bits(column)) == column);
  }
}

void read_as(unsigned choice, std::istream& in) {
  const unsigned reader = choice % 8;
  const Missing missing = (choice & 8U) != 0 ? Missing::drop : Missing::refuse;
  TableLayout layout;
  if ((choice & 16U) != 0) layout.header = (choice & 64U) != 0;
  if ((choice & 32U) != 0) layout.ids = (choice & 128U) != 0;
  if (reader >= 6) {
    DataReadOptions options{.missing = missing, .layout = layout};
    if (reader == 7) options.features = {"2"};
    for (const auto& note : read_data(in, "input", options).notes) require_one_line(note);
    return;
  }
  MatrixReadOptions options{.transpose = reader == 1, .missing = missing, .layout = layout};
  if (reader == 2) options = {.correct = true, .missing = Missing::error, .layout = layout};
  if (reader == 3) options.records = RecordFields{"i", "s", "v"};
  if (reader == 4) options.records = RecordFields{"1", "2", "3"};
  if (reader == 5) options.predictions = "2";
  const MatrixFile file = read_matrix(in, "input", options);
  for (const auto& note : file.notes) require_one_line(note);
  require_round_trip(file.matrix);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (size == 0) return 0;
  std::istringstream in(std::string(bytes + 1, bytes + size));
  try {
    read_as(bytes[0], in);
  } catch (const Error& error) {
    require_one_line(error.what());
  }
  return 0;
}
