#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "overfit/exact/error.hpp"
#include "overfit/io/read.hpp"

namespace overfit::test {

/// A .npy file of version 1 with these elements, in the byte order that `type` starts with.
template <typename Element>
std::string npy_file(const std::string& type, bool by_column, const std::string& shape,
                     const std::vector<Element>& elements) {
  const std::string header = "{'descr': '" + type +
                             "', 'fortran_order': " + (by_column ? "True" : "False") +
                             ", 'shape': " + shape + ", }\n";
  std::string file =
      std::string("\x93NUMPY\1") + '\0' + static_cast<char>(header.size()) + '\0' + header;
  for (const Element element : elements) {
    std::uint64_t bits = 0;
    if constexpr (std::is_same_v<Element, double>) {
      bits = std::bit_cast<std::uint64_t>(element);
    } else if constexpr (std::is_same_v<Element, float>) {
      bits = std::bit_cast<std::uint32_t>(element);
    } else {
      bits = static_cast<std::make_unsigned_t<Element>>(element);
    }
    for (std::size_t at = 0; at < sizeof element; ++at) {
      file += static_cast<char>(bits >> 8 * (type[0] == '>' ? sizeof element - 1 - at : at));
    }
  }
  return file;
}

inline std::string joined_lines(const std::vector<Note>& notes) {
  std::string text;
  for (const Note& note : notes) text += note.text() + "\n";
  return text;
}

/// Such as "[q1 q2] a=01 b=10", or the refusal.
inline std::string matrix_in(std::istream& in, const ReadOptions& options = {},
                             const RunControl& run = {}) {
  try {
    const ErrorMatrix matrix = read_matrix(in, "f", options, run).matrix;
    std::string shown;
    for (const std::string& id : matrix.object_ids()) shown += (shown.empty() ? "[" : " ") + id;
    if (!shown.empty()) shown += "]";
    for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
      shown += (shown.empty() ? "" : " ") + matrix.name(column) + "=";
      for (long object = 0; object < matrix.objects(); ++object) {
        shown += matrix.errs(object, column) ? '1' : '0';
      }
    }
    return shown;
  } catch (const InputError& error) {
    return std::string("refused ") + error.what();
  } catch (const LimitError& error) {
    return std::string("too large ") + error.what();
  }
}

inline std::string matrix_in(const std::string& text, const ReadOptions& options = {}) {
  std::istringstream in(text);
  return matrix_in(in, options);
}

inline std::string matrix_notes(const std::string& text, const ReadOptions& options = {}) {
  std::istringstream in(text);
  return joined_lines(read_matrix(in, "f", options).notes);
}

struct MatrixCase {
  std::string text;
  /// The matrix, or the start of the refusal.
  std::string expected;
};

inline void expect_matrices(std::initializer_list<MatrixCase> cases,
                            const ReadOptions& options = {}) {
  for (const auto& [text, expected] : cases) {
    const std::string got = matrix_in(text, options);
    const bool refusal = expected.starts_with("refused") || expected.starts_with("too large");
    EXPECT_EQ(refusal ? got.substr(0, expected.size()) : got, expected) << text << "\n" << got;
  }
}

/// Such as "x y | p: 1/2 3 a | q: 0 1 b", or the refusal.
inline std::string data_in(const std::string& text, const ReadOptions& options = {}) {
  try {
    std::istringstream in(text);
    const DataSet data = read_data(in, "f", options).data;
    std::string shown;
    for (const std::string& name : data.feature_names()) shown += name + " ";
    for (long object = 0; object < data.objects(); ++object) {
      shown += object == 0 ? "| " : " | ";
      if (!data.object_ids().empty()) shown += data.object_ids()[object] + ": ";
      for (const Rational& value : data.points()[object]) shown += value.get_str() + " ";
      shown += data.labels()[object];
    }
    return shown;
  } catch (const Error& error) {
    return error.what();
  }
}

struct DataCase {
  std::string text;
  /// The data, or the start of the refusal.
  std::string expected;
};

inline void expect_data(std::initializer_list<DataCase> cases, const ReadOptions& options = {}) {
  for (const auto& [text, expected] : cases) {
    const std::string got = data_in(text, options);
    EXPECT_EQ(expected.starts_with("f: ") ? got.substr(0, expected.size()) : got, expected)
        << text << "\n"
        << got;
  }
}

}  // namespace overfit::test
