#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>
#include <sstream>

#include "io/write/document.hpp"
#include "io/write/markup.hpp"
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

Datum witness_record(const std::optional<Witness>& witness) {
  if (!witness) return {};
  Record record{{{"text"}, witness_text(witness)}};
  if (!witness->rounded)
    record = joined<Field>(record, {{{"left"}, witness->left}, {{"right"}, witness->right}});
  if (witness->where.family.size > 0)
    record.push_back({{"columns"}, list_of(witness_columns(*witness))});
  if (witness->where.train > 0) record.push_back({{"train"}, witness->where.train});
  return record;
}

constexpr unsigned in_tables = in::csv | in::print;

std::string expected_word(const Claim& claim) { return claim.expected ? "holds" : "refuted"; }

/// What JSON says of a claim.
Record claim_record(const Claim& claim) {
  return {{{"name", "", in::json}, claim.name},
          {{"expected", "", in::json}, claim.expected},
          {{"statement", "", in::json}, claim.statement},
          {{"conditions", "", in::json}, claim.conditions},
          {{"source", "", in::json}, claim.source},
          {{"proof", "", in::json}, word_or_absent(claim.proof)}};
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

}  // namespace

Document describe(const std::vector<Verdict>& verdicts, long objects) {
  std::uint64_t families = 0;
  std::vector<Record> rows;
  for (const Verdict& verdict : verdicts) {
    const verify::Findings& found = verdict.findings;
    families = std::max(families, verdict.families);
    rows.push_back(
        joined<Field>(claim_record(*verdict.claim),
                      {{{"name", "", in_tables}, verdict.claim->name},
                       {{"verdict", "", in_tables}, verdict_word(verdict)},
                       {{"expected", "", in_tables}, expected_word(*verdict.claim)},
                       {{"holds", "", in::json}, verdict.holds()},
                       {{"cases"}, static_cast<long>(found.cases)},
                       {{"range"}, verdict.range},
                       {{"undecided", "", in::json}, static_cast<long>(found.undecided)},
                       {{"tightest", "", in::json}, witness_record(found.tightest)},
                       {{"tightest", "", in_tables}, witness_text(found.tightest)},
                       {{"counterexample", "", in::json}, witness_record(found.counterexample)},
                       {{"counterexample", "", in_tables}, witness_text(found.counterexample)}}));
  }
  const Listing claims = listing_of(std::move(rows));
  return {{{{"objects"}, objects},
           {{"families"}, static_cast<long>(families)},
           {{"note"}, no_proof_notice},
           {{"claims"}, claims}},
          claims,
          {Verbatim{in::text, [&](std::ostream& out) { write_verdicts_as_text(out, verdicts); }},
           Display{.listing = claims, .forms = in::latex}}};
}

Document describe(const std::vector<const Claim*>& claims) {
  std::vector<Record> rows;
  rows.reserve(claims.size());
  for (const Claim* claim : claims) {
    rows.push_back(
        joined<Field>(claim_record(*claim), {{{"name", "", in_tables}, claim->name},
                                             {{"expected", "", in_tables}, expected_word(*claim)},
                                             {{"statement", "", in_tables}, claim->statement}}));
  }
  const Listing listing = listing_of(std::move(rows));
  return {{{{"claims"}, listing}}, listing, {Display{.listing = listing, .key_columns = 2}}};
}

}  // namespace overfit::proofs
