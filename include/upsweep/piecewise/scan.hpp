// One piece of a scan that other pieces come before. Up to its first segment head it continues from
// their total; from there on it is a scan of its own.
#pragma once

#include <upsweep/iterator/reverse_iterator.hpp>
#include <upsweep/piecewise/running_total.hpp>
#include <upsweep/skeleton/find.hpp>
#include <upsweep/skeleton/scan.hpp>
#include <upsweep/skeleton/staging.hpp>

namespace upsweep::detail {

/// What decides whether a piece starts with a head: the key before it. A flag needs none.
template <class Segments>
struct key_of {
  using type = char;
  static constexpr bool looks_behind = false;
};
template <class Keys, class Starts, access Use>
struct key_of<skeleton::segments<Keys, Starts, Use>> {
  using type = value_of<Keys>;
  static constexpr bool looks_behind = Use == access::look_around;
};

template <skeleton::scan_kind Kind, class In, class Out, class Init, class Function, class Segments>
class piecewise_scan {
  static constexpr bool is_segmented = !std::is_same_v<Segments, skeleton::unsegmented>;

 public:
  using total = running_total<In, Function, Init, value_of<Out>>;
  using key = typename key_of<Segments>::type;

  /// The positions `[from, to)`, at least one.
  struct piece {
    std::uint64_t from, to;
    std::uint64_t first_head;  ///< `to` if there is none.
    std::uint64_t tail;        ///< Where the elements start that count for the next piece.

    bool has_head() const noexcept { return first_head < to; }
  };

  /// All of these must outlive it.
  piecewise_scan(const In& first, const Out& out, const Init& init, const Function& function,
                 const Segments& cuts)
      : first_(first), out_(out), init_(init), function_(function), cuts_(cuts) {}

  key key_at(std::uint64_t position, const command_queue& queue) const {
    key found{};
    if constexpr (key_of<Segments>::looks_behind)
      download(after(cuts_.keys, position), 1, &found, queue);
    return found;
  }

  /// `previous` is the key before `from`, or null for the piece that starts the range.
  piece survey(std::uint64_t from, std::uint64_t to, const key* previous,
               const command_queue& queue) const {
    piece found{from, to, previous == nullptr ? from : to, from};
    if constexpr (is_segmented) {
      const auto keys = after(cuts_.keys, from);
      const auto heads = applying(satisfies(cuts_.starts, _1, _2), keys, keys + 1);
      const std::uint64_t pairs = to - from - 1;
      const std::uint64_t since_last =
          first_true(upsweep::make_reverse_iterator(after(heads, pairs)), pairs, queue);
      found.tail = to - 1 - since_last;
      if (previous == nullptr) return found;
      if (first_true(applying(satisfies(cuts_.starts, *previous, _1), keys), 1, queue) == 0) {
        found.first_head = from;
      } else if (since_last < pairs) {
        found.first_head = from + 1 + first_true(heads, pairs, queue);
      }
    }
    return found;
  }

  /// Its elements from `tail` on, as totals. Read them before `write`, which may work in place.
  auto tail_of(const piece& part) const { return total::as_totals(after(first_, part.tail)); }

  /// `before` has a value unless the piece starts with a head.
  void write(const piece& part, const total& before, const command_queue& queue) const {
    if (part.first_head > part.from) {
      skeleton::scan<Kind>(total::as_totals(after(first_, part.from)), part.first_head - part.from,
                           after(out_, part.from), *before.value(), before.combine(), queue);
    }
    const auto scan_rest = [&](const Segments& cuts) {
      skeleton::scan<Kind>(after(first_, part.first_head), part.to - part.first_head,
                           after(out_, part.first_head), init_, function_, queue, cuts);
    };
    if constexpr (is_segmented) {
      scan_rest({after(cuts_.keys, part.first_head), cuts_.starts});
    } else {
      scan_rest({});
    }
  }

 private:
  template <class Verdicts>
  static std::uint64_t first_true(const Verdicts& verdicts, std::uint64_t n,
                                  const command_queue& queue) {
    skeleton::answer found(queue);
    skeleton::find(verdicts, n, found);
    return found[0];
  }

  const In& first_;
  const Out& out_;
  const Init& init_;
  const Function& function_;
  const Segments& cuts_;
};

}  // namespace upsweep::detail
