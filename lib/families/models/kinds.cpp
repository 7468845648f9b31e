// A whole curve takes O(L^2) operations on numbers of O(L) bits, but for these. With a core of c,
// h branches or dimensions, length n and height H:
//   monotone-chain, uniform functional   n l for each eps
//   interval with a height, random       width min(c, H) for each eps
//   bundle, random                       c h^2 n
//   monotone lattice, pessimistic        c H h, after a power of a polynomial of at most 2e9 bits
//   unimodal lattice, pessimistic        c H (h + H), after such a power
//   lattice, random                      C(g + h, h) (H + 1) terms, refused past 10^7. With
//                                        n' = min(n, H), g is n' + 1, or C(n' + 2, 2) if unimodal
#include "families/models/model_family.hpp"

// The table of families: each line names a function that returns an Entry.
#define OVERFIT_MODEL_TABLE(LINE) \
  LINE(single_entry)              \
  LINE(pair_entry)                \
  LINE(layer_entry)               \
  LINE(interval_entry)            \
  LINE(interval_layer_entry)      \
  LINE(ball_entry)                \
  LINE(ball_layer_entry)          \
  LINE(monotone_chain_entry)      \
  LINE(unimodal_chain_entry)      \
  LINE(neighbourhood_entry)       \
  LINE(bundle_entry)              \
  LINE(monotone_lattice_entry)    \
  LINE(unimodal_lattice_entry)    \
  LINE(split_chain_entry)         \
  LINE(unsplit_chain_entry)       \
  LINE(split_non_chain_entry)     \
  LINE(unsplit_non_chain_entry)

namespace overfit::models {

#define OVERFIT_DECLARE_MODEL(entry) Entry entry();
#define OVERFIT_LIST_MODEL(entry) entry(),

OVERFIT_MODEL_TABLE(OVERFIT_DECLARE_MODEL)

std::vector<Entry> entries() { return {OVERFIT_MODEL_TABLE(OVERFIT_LIST_MODEL)}; }

}  // namespace overfit::models
