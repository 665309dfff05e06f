// The arguments and result types that the manual's signatures name.
#pragma once

#include "preamble.hpp"

namespace doc::signatures {

using namespace us::placeholders;

using T = int;
using Real = double;
using It = us::vector<T>::iterator;
using Second = It;
using Values = It;
using Out = It;
using KeysOut = It;
using PairsOut = us::vector<std::pair<T, T>>::iterator;
using F = decltype(_1 * 2);

// The calls never run, so none of these needs a definition.
extern us::vector<T> range, keys, offsets, edges;
extern It first, middle, last, second, second_last, input, map, map_last, stencil, head_flags;
extern It values, values_last, second_values, offsets_first, offsets_last, edges_first, edges_last;
extern Out out, out_last, other_out, keys_out;
extern PairsOut pairs_out;

extern T value, old_value, init, low, high;
extern int count, k, bins, correction, axis;
extern us::scalar<T> a, b, *target;
extern T* result;
extern std::pair<Real, Real>* pair_result;

extern F f;
extern decltype(_1 * _2) f2;
extern decltype(_1 * _2 + _3) f3;
extern decltype(_1 > 0) pred;
extern us::function<T()> generator;
extern us::plus<> op;
extern us::less<> comp;
extern us::equal_to<> equal;
extern us::identity<> projection;

extern us::nd::view<It> in, in2, in3, in_keys, to, positions;
extern us::philox engine;
extern us::command_queue queue;

}  // namespace doc::signatures
