#include <fmt/core.h>

#include <array>
#include <fstream>

#include "core/bits.hpp"
#include "core/laws.hpp"
#include "exact/quote.hpp"
#include "io/read/source.hpp"
#include "io/result/result_format.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/io/saved_result.hpp"

namespace overfit {
namespace {

Note damage(std::string_view what) {
  return {"damaged_result", "the saved result is damaged: {damage}", {{"damage", what}}};
}

std::string result_text(std::istream& in) {
  constexpr std::size_t most_bytes = std::size_t{4} << 30U;
  std::string text;
  std::array<char, 1U << 16U> block{};
  do {
    in.read(block.data(), block.size());
    text.append(block.data(), in.gcount());
    if (!starts_like_result(text))
      throw InputError(Note("not_a_result", "this is not a saved result"));
    if (text.size() > most_bytes)
      throw LimitError(Note("result_limit", "a saved result is past the limit of 4 GiB"));
  } while (in);
  return text;
}

/// Copying and printing JSON recurse. The parser's own callback for this is quadratic in a list.
void check_nesting(std::string_view text) {
  constexpr long deepest = 16;
  long depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > deepest)
      throw InputError(damage("it nests too deeply"));
  }
}

Json parsed_result(const std::string& text) {
  check_nesting(text);
  Json result = Json::parse(text);
  const Json& version = result.at(result_format_key);
  if (version != result_format_version) {
    throw InputError(
        Note("newer_result",
             "the saved result has format {format}, and this release reads format {known}",
             {{"format", quote(version.dump())}, {"known", result_format_version}}));
  }
  if (result.at("checksum") != result_checksum(result)) {
    throw InputError(damage("its checksum does not match"));
  }
  return result;
}

std::string loaded_name(const Json& name) {
  if (name.is_string()) return name;
  const auto bytes = name.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

std::vector<std::string> loaded_names(const Json& saved) {
  std::vector<std::string> names;
  for (const Json& name : saved) names.push_back(loaded_name(name));
  return names;
}

/// Unlike a typed number, a weight may be of any length.
Rational loaded_weight(const Json& text) {
  Rational weight;
  if (weight.set_str(text.get<std::string>(), 10) != 0) {
    throw InputError(damage(quote(text.get<std::string>()) + " is not a count"));
  }
  return ratio(weight.get_num(), weight.get_den());
}

ErrorMatrix loaded_matrix(const Json& result) {
  const long objects = result.at("objects");
  ErrorMatrix::Builder builder(objects);
  builder.set_object_ids(loaded_names(result.at("object_ids")));

  // Adding the columns as they were first given restores the map, merged ones and all.
  const Json& columns = result.at("columns");
  std::size_t merged = 0;
  for (const std::size_t index : result.at("column_map").get<std::vector<std::size_t>>()) {
    const Json& column = columns.at(index);
    const auto& errors = column.at("errors").get_ref<const std::string&>();
    if (std::ssize(errors) != objects || errors.find_first_not_of("01") != std::string::npos) {
      throw InputError(damage(fmt::format("column {} is not {} digits 0 or 1", index, objects)));
    }
    std::vector<Word> bits(words_for(objects));
    for (std::size_t object = 0; object < errors.size(); ++object) {
      if (errors[object] == '1') set_bit(bits, object);
    }
    const Json& name =
        index < builder.classifiers() ? result.at("merged_names").at(merged++) : column.at("name");
    if (builder.add(bits, loaded_name(name)) != index) {
      throw InputError(damage(fmt::format("column {} is repeated or out of order", index)));
    }
  }
  if (builder.classifiers() != columns.size())
    throw InputError(damage("column_map leaves out a column"));
  return std::move(builder).build();
}

OutcomeLaw loaded_law(const Json& saved, const ErrorMatrix& matrix, Split split) {
  Provenance source{loaded_name(saved.at("rule")), loaded_name(saved.at("engine"))};
  if (!saved.at("samples").is_null()) source.samples = floor(loaded_weight(saved.at("samples")));
  source.seed = floor(loaded_weight(saved.at("seed"))).get_ui();
  source.notes = loaded_names(saved.at("notes"));
  std::vector<Outcome> outcomes;
  for (const Json& outcome : saved.at("outcomes")) {
    outcomes.push_back({outcome.at(0), outcome.at(1), loaded_weight(outcome.at(2))});
  }
  return {matrix, split, std::move(outcomes), std::move(source)};
}

Laws loaded_laws(const Json& result) {
  const ErrorMatrix matrix = loaded_matrix(result);
  const Split split(Objects{matrix.objects()}, Train{result.at("train")});
  Laws laws{loaded_law(result.at("law"), matrix, split)};
  if (const Json& uniform = result.at("uniform_law"); !uniform.is_null()) {
    laws.uniform_law = loaded_law(uniform, matrix, split);
  }
  check_laws(laws);
  return laws;
}

}  // namespace

Laws read_result(std::istream& in, const std::string& name) {
  try {
    return loaded_laws(parsed_result(result_text(in)));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(
        damage(printable(what.substr(what.find("] ") + 2, 200))).about(printable(name)));
  } catch (const InputError& error) {
    throw InputError(error.note().about(printable(name)));
  }
}

Laws read_result(const std::string& path) {
  std::ifstream file = reading::open_file(path);
  return read_result(file, path);
}

}  // namespace overfit
