// The output of Philox, as a range of words.
#pragma once

#include <upsweep/iterator/facade.hpp>
#include <upsweep/kernel/philox.hpp>

namespace upsweep::detail {

/// A place in one stream of one seed.
struct philox_state {
  bool operator==(const philox_state&) const = default;

  std::uint64_t key = 0;
  ulong2_ counter;        ///< The block, then the stream.
  std::int64_t skip = 0;  ///< The words from that block's start.
};

UPSWEEP_COLD inline term emit_philox(range_hooks& hooks, const device_type& word) {
  program_text& program = hooks.program();
  if (!program.has_constant("HAS_PHILOX")) {
    program.constant("HAS_PHILOX", 1);
    program.include(kernels::philox);
  }
  const std::string name = program.new_hook_name();
  program.add_code(
      format(kernels::philox_reader,
             {name, program.name_of(word), program.value_argument(type_of<cl_ulong>()).code,
              program.value_argument(type_of<ulong2_>()).code,
              program.value_argument(type_of<cl_long>()).code}));
  return hooks.load_from(name, word);
}

/// A `Word` of more than 32 bits is made of consecutive outputs, the lowest first.
template <class Word>
class philox_iterator : public iterator_facade<philox_iterator<Word>, Word> {
 public:
  static constexpr std::int64_t words_each = sizeof(Word) / 4;

  philox_iterator() = default;
  explicit philox_iterator(const philox_state& state) : state_(state) {}

  /// Runs a kernel for the one element. Needs <upsweep/algorithm/copy.hpp>.
  Word operator*() const { return read_element(*this); }
  void advance(std::ptrdiff_t n) noexcept { state_.skip += n * words_each; }
  std::ptrdiff_t distance_from(const philox_iterator& other) const noexcept {
    const auto blocks = static_cast<std::int64_t>(state_.counter.x - other.state_.counter.x);
    return (4 * blocks + state_.skip - other.state_.skip) / words_each;
  }

  term emit_load(range_hooks& hooks) const { return emit_philox(hooks, type_of<Word>()); }
  void bind(arguments& bound) const {
    bound.value(state_.key);
    bound.value(state_.counter);
    bound.value(state_.skip);
  }

 private:
  philox_state state_;
};

}  // namespace upsweep::detail
