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

namespace overfit::models {

using EntryMaker = Entry();

EntryMaker single_entry, pair_entry, layer_entry, interval_entry, interval_layer_entry, ball_entry,
    ball_layer_entry, monotone_chain_entry, unimodal_chain_entry, neighbourhood_entry, bundle_entry,
    monotone_lattice_entry, unimodal_lattice_entry, split_chain_entry, unsplit_chain_entry,
    split_non_chain_entry, unsplit_non_chain_entry;

std::vector<Entry> entries() {
  return {single_entry(),
          pair_entry(),
          layer_entry(),
          interval_entry(),
          interval_layer_entry(),
          ball_entry(),
          ball_layer_entry(),
          monotone_chain_entry(),
          unimodal_chain_entry(),
          neighbourhood_entry(),
          bundle_entry(),
          monotone_lattice_entry(),
          unimodal_lattice_entry(),
          split_chain_entry(),
          unsplit_chain_entry(),
          split_non_chain_entry(),
          unsplit_non_chain_entry()};
}

}  // namespace overfit::models
