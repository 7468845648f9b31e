// Findings as bytes, for checkpoints and for other ranks.
#pragma once

#include "core/runs/bytes.hpp"
#include "verify/findings.hpp"

namespace overfit::verify {

void write_findings(runs::ByteWriter& out, const Findings& findings);
[[nodiscard]] Findings read_findings(runs::ByteReader& in);

}  // namespace overfit::verify
