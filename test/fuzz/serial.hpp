// The fuzzer's oracle: `std`'s algorithms, and plain loops for those that `std` lacks or specifies
// more loosely.
#pragma once

#include <numeric>

#include "support/segments.hpp"
#include "support/views.hpp"

namespace serial {

using namespace std;

// `std::reduce` may swap operands.
auto reduce(auto first, auto last, auto init, auto op) { return accumulate(first, last, init, op); }
void sort(auto first, auto last, auto order) { stable_sort(first, last, order); }
auto partition(auto first, auto last, auto keep) { return stable_partition(first, last, keep); }
void partial_sort(auto first, auto /*middle*/, auto last, auto order) {
  stable_sort(first, last, order);
}
void nth_element(auto first, auto /*nth*/, auto last, auto order) {
  stable_sort(first, last, order);
}

auto argsort(auto first, auto last, auto out, auto order) {
  iota(out, out + (last - first), 0);
  stable_sort(out, out + (last - first), [&](auto i, auto j) { return order(first[i], first[j]); });
}

void gather(auto first, auto last, auto input, auto out) {
  transform(first, last, out, [&](auto at) { return input[at]; });
}

void scatter(auto first, auto last, auto map, auto out) {
  for (; first != last; ++first) out[*map++] = *first;
}

auto top_k_by_key(auto first, auto last, auto values, size_t k, auto keys_out, auto values_out,
                  auto order) {
  vector<int> from(last - first);
  serial::argsort(first, last, from.begin(), order);
  serial::gather(from.begin(), from.begin() + k, vector(first, last), keys_out);
  serial::gather(from.begin(), from.begin() + k, vector(values, values + from.size()), values_out);
  return pair(keys_out + k, values_out + k);
}

void sort_by_key(auto first, auto last, auto values, auto order) {
  serial::top_k_by_key(first, last, values, last - first, first, values, order);
}

void segmented_sort_by_key(auto keys, auto values, auto offset, auto end, auto order) {
  for (; offset + 1 != end; ++offset) {
    serial::sort_by_key(keys + offset[0], keys + offset[1], values + offset[0], order);
  }
}

void segmented_reduce(auto values, auto offset, auto end, auto out, auto init, auto op) {
  for (; offset + 1 != end; ++offset) {
    *out++ = accumulate(values + offset[0], values + offset[1], init, op);
  }
}

vector<uchar_> heads_of(auto first, auto last, auto equal) {
  vector<uchar_> heads(last - first, 1);
  for (size_t i = 1; i < heads.size(); ++i) heads[i] = !equal(first[i - 1], first[i]);
  return heads;
}

void segmented_inclusive_scan(auto first, auto last, auto heads, auto out, auto op) {
  ranges::copy(inclusive_by_segment(vector(first, last), {heads, heads + (last - first)}, op), out);
}

void segmented_exclusive_scan(auto first, auto last, auto heads, auto out, auto init, auto op) {
  ranges::copy(exclusive_by_segment(vector(first, last), {heads, heads + (last - first)}, init, op),
               out);
}

void inclusive_scan_by_key(auto first, auto last, auto values, auto out, auto equal, auto op) {
  serial::segmented_inclusive_scan(values, values + (last - first),
                                   heads_of(first, last, equal).data(), out, op);
}

void exclusive_scan_by_key(auto first, auto last, auto values, auto out, auto init, auto equal,
                           auto op) {
  serial::segmented_exclusive_scan(values, values + (last - first),
                                   heads_of(first, last, equal).data(), out, init, op);
}

auto reduce_by_key(auto first, auto last, auto values, auto keys_out, auto values_out, auto op,
                   auto equal) {
  for (const uchar_ head : heads_of(first, last, equal)) {
    if (head) {
      *keys_out++ = *first;
      *values_out++ = *values;
    } else {
      values_out[-1] = op(values_out[-1], *values);
    }
    ++first, ++values;
  }
  return pair(keys_out, values_out);
}

auto unique_by_key_copy(auto first, auto last, auto values, auto keys_out, auto values_out,
                        auto equal) {
  return serial::reduce_by_key(
      first, last, values, keys_out, values_out, [](auto kept, auto) { return kept; }, equal);
}

auto run_length_encode(auto first, auto last, auto values_out, auto counts_out, auto equal) {
  return serial::reduce_by_key(first, last, vector(last - first, 1).data(), values_out, counts_out,
                               plus<>{}, equal);
}

auto merge_by_key(auto first, auto last, auto second, auto end, auto values, auto second_values,
                  auto keys_out, auto values_out, auto order) {
  while (first != last || second != end) {
    const bool from_second = first == last || (second != end && order(*second, *first));
    *keys_out++ = from_second ? *second++ : *first++;
    *values_out++ = from_second ? *second_values++ : *values++;
  }
  return pair(keys_out, values_out);
}

using std::lower_bound;
void lower_bound(auto first, auto last, auto wanted, auto end, auto out, auto order) {
  transform(wanted, end, out, [&](auto x) { return lower_bound(first, last, x, order) - first; });
}

void histogram(auto first, auto last, size_t bins, int low, int high, auto out) {
  fill_n(out, bins, 0);
  for (; first != last; ++first) {
    if (*first >= low && *first < high)
      ++out[(int64_t{*first} - low) * bins / (int64_t{high} - low)];
  }
}

/// Calls `visit(line, elements)` with a copy of each line, which it may change.
void for_each_line(const axis_case& lines, auto first, auto out, auto visit) {
  for (size_t line = 0; line < lines.lines(); ++line) {
    vector<decay_t<decltype(*first)>> elements(lines.length());
    for (size_t i = 0; i < elements.size(); ++i) elements[i] = first[lines.element(line, i)];
    visit(line, elements);
    for (size_t i = 0; i < elements.size(); ++i) out[lines.element(line, i)] = elements[i];
  }
}

}  // namespace serial
