#include "io/result/result_format.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>
#include <map>
#include <utility>

namespace overfit {
namespace {

/// Piece by piece, since a copy of a large result would double its memory.
void add_sorted(boost::crc_32_type& crc, const Json& value, std::string_view left_out = {}) {
  const auto add = [&](std::string_view text) { crc.process_bytes(text.data(), text.size()); };
  if (!value.is_structured()) return add(value.dump());
  std::string_view gap;
  add(value.is_object() ? "{" : "[");
  if (value.is_object()) {
    std::map<std::string_view, const Json*> members;
    for (auto member = value.begin(); member != value.end(); ++member) {
      if (left_out.empty() || member.key() != left_out) members[member.key()] = &*member;
    }
    for (const auto& [key, member] : members) {
      add(std::string(std::exchange(gap, ",")) + Json(key).dump() + ':');
      add_sorted(crc, *member);
    }
  } else {
    for (const Json& item : value) {
      add(std::exchange(gap, ","));
      add_sorted(crc, item);
    }
  }
  add(value.is_object() ? "}" : "]");
}

}  // namespace

bool starts_like_result(std::string_view start) {
  const auto skip = [&](std::string_view token) {
    start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    const bool found = start.starts_with(token);
    if (found) start.remove_prefix(token.size());
    return found;
  };
  skip("\xEF\xBB\xBF");
  return skip("{") && skip("\"") && skip(result_format_key);
}

std::string result_checksum(const Json& result) {
  boost::crc_32_type crc;
  add_sorted(crc, result, "checksum");
  return fmt::format("{:08x}", crc.checksum());
}

}  // namespace overfit
