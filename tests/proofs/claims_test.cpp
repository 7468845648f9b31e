#include <gtest/gtest.h>

#include <algorithm>

#include "proofs/verdict.hpp"
#include "support/program.hpp"

namespace overfit::proofs {
namespace {

TEST(Catalogue, EachClaimComesOutAsExpectedOnASmallRange) {
  for (Claim claim : catalogue()) {
    if (auto* grid = std::get_if<Grid>(&claim.check); grid != nullptr && claim.expected) {
      grid->last = std::min(grid->last, grid->first + 3);
    }
    const Verdict verdict = check_claim(claim, {.objects = 3});
    EXPECT_TRUE(verdict.as_expected()) << claim.name;
    EXPECT_EQ(verdict.findings.undecided, 0) << claim.name;
  }
}

TEST(Catalogue, AFalseClaimThatHoldsIsUnexpected) {
  Claim claim = claim_named("ladder");
  claim.check = FamilyCheck([](const verify::SmallFamily& family, bool, Judge& judge) {
    judge.at_most(family.objects, 4, 1, [&] { return Case{"", family}; });
  });
  claim.expected = false;
  EXPECT_FALSE(check_claim(claim, {.objects = 2}).as_expected());
}

TEST(Catalogue, EachNameIsItsOwn) {
  for (const Claim& claim : catalogue()) EXPECT_EQ(&claim_named(claim.name), &claim) << claim.name;
}

TEST(Catalogue, EachProofIsOnThePageOfProofs) {
  const std::string page = test::read_file(test::source_path("docs/proofs.md"));
  for (const Claim& claim : catalogue()) {
    if (claim.proof.empty()) continue;
    EXPECT_NE(page.find("`" + claim.proof + "`"), std::string::npos) << claim.name;
  }
}

}  // namespace
}  // namespace overfit::proofs
