#include "io/result/result_format.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>

namespace overfit {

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
  nlohmann::json sorted(result);
  sorted.erase("checksum");
  const std::string text = sorted.dump();
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

}  // namespace overfit
