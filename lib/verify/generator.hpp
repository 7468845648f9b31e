// Every small family, once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "verify/small_family.hpp"

namespace overfit::verify {

// Orderly generation of sorted lists of words, each once up to permutation of the words' bits.
//
// A list is canonical if no permutation makes it lexicographically smaller. Every prefix of a
// canonical list is canonical, so these lists form a tree, and a walk of it needs no memory of what
// it has seen. A list's key packs how often each word occurs, the least word highest: the canonical
// list has the largest key, and appending a word adds one constant to the key of each image.

struct ListShape {
  unsigned bits = 0;     ///< In a word.
  unsigned longest = 0;  ///< At most 32; at most 15 with repeats.
  bool repeats = false;
};

/// A piece of the tree: the lists that go on from `words` with a word in [first, last), and `words`
/// itself if `with_root`.
struct Branch {
  std::array<std::uint8_t, 32> words{};
  std::uint8_t length = 0;
  std::uint8_t first = 0;
  std::uint8_t last = 0;
  bool with_root = false;
};

using VisitList = std::function<void(std::span<const std::uint8_t>)>;

/// `Key` needs a bit for each possible word, or four with repeats.
template <typename Key>
class Orderly {
 public:
  explicit Orderly(ListShape shape) : shape_(shape), words_(1U << shape.bits) {
    for (unsigned factor = 2; factor <= shape.bits; ++factor) images_ *= factor;
    std::vector<unsigned> order(shape.bits);
    std::iota(order.begin(), order.end(), 0U);
    for (unsigned word = 0; word < words_; ++word) {
      do {  // Starts with the identity, and leaves the order there again.
        unsigned image = 0;
        for (unsigned bit = 0; bit < shape.bits; ++bit) image |= (word >> bit & 1U) << order[bit];
        weights_.push_back(Key{1} << (shape.repeats ? 4 : 1) * (words_ - 1 - image));
      } while (std::ranges::next_permutation(order).found);
    }
  }

  /// Cuts the tree into branches of at most 2 * `size` + 1 lists.
  [[nodiscard]] std::vector<Branch> branches(std::uint64_t size) const {
    std::vector<Branch> found;
    std::vector<Key> keys((shape_.longest + 1) * images_);
    cut({}, size, keys.data(), found);
    return found;
  }

  void walk(Branch branch, const VisitList& visit) const {
    std::vector<Key> keys((shape_.longest + 1) * images_);
    Key* level = keys.data();
    for (unsigned i = 0; i < branch.length; ++i, level += images_) append(level, branch.words[i]);
    if (branch.with_root) visit({branch.words.data(), branch.length});
    descend(branch.words.data(), branch.length, branch.first, branch.last, level, visit);
  }

 private:
  /// Writes the next level's keys after `keys`, and tells whether the longer list is canonical.
  bool append(Key* keys, unsigned word) const {
    const std::size_t images = images_;
    const Key* weights = &weights_[word * images];
    const Key own = keys[0] + weights[0];
    unsigned larger = 0;
    for (std::size_t i = 0; i < images; ++i) {
      const Key key = keys[i] + weights[i];
      keys[images + i] = key;
      larger |= key > own ? 1U : 0U;
    }
    return larger == 0;
  }

  [[nodiscard]] unsigned after(unsigned word) const { return shape_.repeats ? word : word + 1; }

  void descend(std::uint8_t* words, unsigned length, unsigned first, unsigned last, Key* keys,
               const VisitList& visit) const {
    if (length == shape_.longest) return;
    for (unsigned word = first; word < last; ++word) {
      if (!append(keys, word)) continue;
      words[length] = word;
      visit({words, length + 1});
      descend(words, length + 1, after(word), words_, keys + images_, visit);
    }
  }

  /// The lists, canonical or not, that start with a given one of `length` words ending in `word`.
  /// The count stops once it has passed `enough`.
  [[nodiscard]] std::uint64_t lists_from(unsigned length, unsigned word,
                                         std::uint64_t enough) const {
    const std::uint64_t choices = words_ - after(word);
    std::uint64_t total = 1;
    std::uint64_t ways = 1;
    for (unsigned more = 0; length + more < shape_.longest && ways > 0 && total <= enough; ++more) {
      ways = ways * (shape_.repeats ? choices + more : choices - more) / (more + 1);
      total += ways;
    }
    return total;
  }

  void cut(Branch root, std::uint64_t size, Key* keys, std::vector<Branch>& found) const {
    unsigned word = root.first;
    for (; word < words_ && lists_from(root.length + 1, word, size) > size; ++word) {
      if (!append(keys, word)) continue;
      Branch child = root;
      child.words[child.length++] = word;
      child.first = after(word);
      cut(child, size, keys + images_, found);
    }
    root.with_root = root.length > 0;
    do {
      root.first = word;
      for (std::uint64_t lists = 0; word < words_; ++word) {
        lists += lists_from(root.length + 1, word, size);
        if (lists > 2 * size) break;
      }
      root.last = word;
      found.push_back(root);
      root.with_root = false;
    } while (word < words_);
  }

  ListShape shape_;
  unsigned words_;
  std::size_t images_ = 1;
  /// weights_[word * images_ + p] is what the word adds to the key of the p-th image.
  std::vector<Key> weights_;
};

/// The families on L objects with at most D columns, each once up to renumbering, in numbered
/// chunks that depend on L and D alone. With any number of columns there are 3, 11, 79, 3,983 and
/// 37,333,247 for L = 1 to 5. A candidate costs no more than 720 comparisons.
class FamilyGenerator {
 public:
  /// Throws InputError unless both are at least 1; and LimitError past 12 objects, past about 10^8
  /// families, or past 5 columns on more than 6 objects.
  static void check_size(long objects, long max_columns);

  FamilyGenerator(long objects, long max_columns);

  /// Whether there are over about 100,000 families. A chunk then has up to 2049, and else up to 33.
  [[nodiscard]] bool crowded() const { return crowded_; }

  [[nodiscard]] std::uint64_t chunks() const { return chunks_.size(); }

  /// Threads may call it at once.
  void generate(std::uint64_t chunk, const std::function<void(const SmallFamily&)>& visit) const;

 private:
  struct Tree {
    ListShape shape;
    std::function<void(const Branch&, const VisitList&)> walk;
  };
  struct Chunk {
    Branch branch;
    std::uint8_t tree;
  };

  template <typename Key>
  void plant(ListShape shape);

  long objects_;
  bool crowded_;
  std::vector<Tree> trees_;
  std::vector<Chunk> chunks_;
};

}  // namespace overfit::verify
