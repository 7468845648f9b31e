#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>
#include <sstream>

#include "io/write/json.hpp"
#include "io/write/paragraph.hpp"
#include "io/write/table.hpp"
#include "proofs/verdict.hpp"

namespace overfit::proofs {
namespace {

using verify::Witness;

constexpr const char* no_proof_notice =
    "A finite check is no proof: \"holds\" says only that the range has no counterexample.";

std::string verdict_word(const Verdict& verdict) {
  if (verdict.refuted()) return "refuted";
  return verdict.holds() ? "holds" : "undecided";
}

std::vector<std::string> witness_columns(const Witness& witness) {
  const verify::SmallFamily& family = witness.where.family;
  std::vector<std::string> columns;
  columns.reserve(family.size);
  for (const verify::Mask column : family.columns()) {
    columns.push_back(verify::column_digits(family.objects, column));
  }
  return columns;
}

std::string side_text(const Rational& value, bool rounded) {
  const std::string fraction = value.get_str();
  return !rounded && fraction.size() <= 16 ? fraction : "~" + to_decimal(value, 6);
}

std::string witness_text(const std::optional<Witness>& witness) {
  if (!witness) return "";
  std::string text = witness->where.text;
  if (witness->where.family.size > 0) {
    text = fmt::format("columns {}, {}", fmt::join(witness_columns(*witness), " "), text);
  }
  const char* relation = witness->left > witness->right ? ">" : "<=";
  return fmt::format("{}: {} {} {}", text, side_text(witness->left, witness->rounded),
                     witness->equality ? "!=" : relation,
                     side_text(witness->right, witness->rounded));
}

Json witness_json(const std::optional<Witness>& witness) {
  if (!witness) return nullptr;
  Json object = {{"text", witness_text(witness)}};
  if (!witness->rounded) {
    object["left"] = as_json(witness->left);
    object["right"] = as_json(witness->right);
  }
  if (witness->where.family.size > 0) object["columns"] = witness_columns(*witness);
  if (witness->where.train > 0) object["train"] = witness->where.train;
  return object;
}

Json claim_json(const Claim& claim) {
  return {
      {"name", claim.name},           {"expected", claim.expected},
      {"statement", claim.statement}, {"conditions", claim.conditions},
      {"source", claim.source},       {"proof", claim.proof.empty() ? Json() : Json(claim.proof)}};
}

void write_claim_line(std::ostream& out, std::string_view label, const std::string& text) {
  if (text.empty()) return;
  std::ostringstream paragraph;
  write_paragraph(paragraph, text);
  std::istringstream lines(paragraph.str());
  for (std::string line; std::getline(lines, line); label = "") {
    out << fmt::format("  {:<16}{}\n", label, line);
  }
}

void write_claim_text(std::ostream& out, const Claim& claim) {
  write_claim_line(out, "statement", claim.statement);
  write_claim_line(out, "conditions", claim.conditions);
  write_claim_line(out, "source", claim.source);
  write_claim_line(out, "proved in Coq", claim.proof);
}

void write_verdicts_as_text(std::ostream& out, const std::vector<Verdict>& verdicts) {
  std::vector<std::string> surprises;
  for (const Verdict& verdict : verdicts) {
    const verify::Findings& found = verdict.findings;
    if (!verdict.as_expected()) surprises.push_back(verdict.claim->name);
    out << fmt::format("{}: {}, {}as expected\n", verdict.claim->name, verdict_word(verdict),
                       verdict.as_expected() ? "" : "NOT ");
    write_claim_text(out, *verdict.claim);
    write_claim_line(out, "range", verdict.range);
    write_claim_line(out, "cases", std::to_string(found.cases));
    if (found.undecided > 0) {
      write_claim_line(out, "undecided",
                       fmt::format("{}, at up to {} bits", found.undecided, Judge::max_bits));
    }
    if (verdict.refuted()) {
      write_claim_line(out, "counterexample", witness_text(found.counterexample));
    } else {
      write_claim_line(out, "tightest", witness_text(found.tightest));
    }
    out << '\n';
  }
  out << fmt::format("Claims: {}. Hold: {}. Refuted: {}. ", verdicts.size(),
                     std::ranges::count_if(verdicts, &Verdict::holds),
                     std::ranges::count_if(verdicts, &Verdict::refuted));
  out << (surprises.empty() ? "All as expected.\n"
                            : fmt::format("NOT as expected: {}.\n", fmt::join(surprises, ", ")));
  out << no_proof_notice << '\n';
}

void write_verdicts_as_json(std::ostream& out, const std::vector<Verdict>& verdicts, long objects) {
  std::uint64_t families = 0;
  Json claims = Json::array();
  for (const Verdict& verdict : verdicts) {
    families = std::max(families, verdict.families);
    Json& claim = claims.emplace_back(claim_json(*verdict.claim));
    claim["holds"] = verdict.holds();
    claim["range"] = verdict.range;
    claim["cases"] = verdict.findings.cases;
    claim["undecided"] = verdict.findings.undecided;
    claim["tightest"] = witness_json(verdict.findings.tightest);
    claim["counterexample"] = witness_json(verdict.findings.counterexample);
  }
  write_json(out, {{"format", json_format_version},
                   {"objects", objects},
                   {"families", families},
                   {"note", no_proof_notice},
                   {"claims", claims}});
}

std::string expected_word(const Claim& claim) { return claim.expected ? "holds" : "refuted"; }

}  // namespace

void write_verdicts(std::ostream& out, const std::vector<Verdict>& verdicts, long objects,
                    Format format) {
  if (format == Format::text) return write_verdicts_as_text(out, verdicts);
  if (format == Format::json) return write_verdicts_as_json(out, verdicts, objects);
  Table table{.headings = {{"name"},
                           {"verdict"},
                           {"expected"},
                           {"cases"},
                           {"range"},
                           {"tightest"},
                           {"counterexample"}}};
  for (const Verdict& verdict : verdicts) {
    const verify::Findings& found = verdict.findings;
    table.rows.push_back({verdict.claim->name, verdict_word(verdict), expected_word(*verdict.claim),
                          static_cast<long>(found.cases), verdict.range,
                          witness_text(found.tightest), witness_text(found.counterexample)});
  }
  write_table(out, table, format);
}

void write_claims(std::ostream& out, const std::vector<const Claim*>& claims, Format format) {
  if (format == Format::json) {
    Json list = Json::array();
    for (const Claim* claim : claims) list.push_back(claim_json(*claim));
    return write_json(out, {{"format", json_format_version}, {"claims", list}});
  }
  Table table{.headings = {{"name"}, {"expected"}, {"statement"}}};
  for (const Claim* claim : claims) {
    table.rows.push_back({claim->name, expected_word(*claim), claim->statement});
  }
  write_table(out, table, format);
}

}  // namespace overfit::proofs
