// Puts a sequence on the device behind each kind of iterator, and reads it back.
#pragma once

#include "fuzz/elements.hpp"
#include "support/forms.hpp"

enum class reach { plain, reversed, strided, permuted, nested, computed_input, computed_output };

template <class It, class T>
struct placed {
  It first;
  std::function<std::vector<T>()> read;
};

/// Where the elements lie in their storage. `stride` is 0 for a permutation.
inline std::vector<int> places_for(std::size_t count, int stride, dice& roll) {
  std::vector<int> places(count);
  for (std::size_t i = 0; i < count; ++i) {
    places[i] = static_cast<int>(stride < 0 ? count - 1 - i : i) * std::max(std::abs(stride), 1);
  }
  if (stride == 0) std::shuffle(places.begin(), places.end(), std::mt19937_64(roll.bits()));
  return places;
}

/// Reading fails the test if a gap or a neighbour has changed.
template <class T>
placed<us::buffer_iterator<T>, T> stored(const std::vector<T>& values,
                                         const std::vector<int>& places, int spread, dice& roll) {
  std::vector<T> storage(values.size() * spread);
  for (std::size_t i = 0; i < values.size(); ++i) storage[places[i]] = values[i];
  const guarded<T> memory(storage, storage.size(), roll.one_in(3) ? 0 : roll.up_to(300));
  return {memory.begin(), [memory, places] {
            std::vector<T> all = memory.values();
            auto found = mapped<T>(places, [&](int at) { return std::exchange(all[at], T{}); });
            EXPECT_TRUE(prints_of(all) == prints(all.size(), print_of(T{}))) << "a gap was written";
            return found;
          }};
}

template <reach How, class T>
auto place(const std::vector<T>& values, dice& roll) {
  const int stride = How == reach::strided                            ? roll.pick({1, 2, 3, -1, -2})
                     : How == reach::reversed                         ? -1
                     : How == reach::permuted || How == reach::nested ? 0
                                                                      : 1;
  const std::vector<int> places = places_for(values.size(), stride, roll);
  const auto [start, read] = stored(values, places, std::max(std::abs(stride), 1), roll);
  const auto with = [&read = read]<class It>(It first) { return placed<It, T>{first, read}; };
  if constexpr (How == reach::reversed) {
    return with(us::make_reverse_iterator(start + values.size()));
  } else if constexpr (How == reach::strided) {
    return with(us::make_strided_iterator(start + (places.empty() ? 0 : places[0]), stride));
  } else if constexpr (How == reach::permuted) {
    return with(us::make_permutation_iterator(start, us::vector<int>(places).begin()));
  } else if constexpr (How == reach::nested) {
    // Indices from run-time source are told apart by their text, and not by their type.
    UPSWEEP_FUNCTION(int, negated, (int index), { return -index; });
    const us::vector<int> indices(places.rbegin(), places.rend());
    return with(us::make_reverse_iterator(us::make_permutation_iterator(
        start, us::make_transform_iterator(us::make_transform_iterator(indices.end(), -_1),
                                           us::function<int(int)>(negated)))));
  } else if constexpr (How == reach::computed_input) {
    return with(us::make_transform_iterator(start, _1));
  } else if constexpr (How == reach::computed_output) {
    return with(us::make_transform_output_iterator(start, _1));
  } else {
    return with(start);
  }
}

template <reach How>
auto place(const std::vector<columns>& rows, dice& roll) {
  const auto left = place<How>(mapped<short>(rows, [](auto row) { return get<0>(row); }), roll);
  const auto right =
      place<reach::plain>(mapped<ulong_>(rows, [](auto row) { return get<1>(row); }), roll);
  const auto first = us::make_zip_iterator(left.first, right.first);
  return placed<std::remove_const_t<decltype(first)>, columns>{
      first, [left, right] {
        return mapped<columns>(left.read(), [i = 0, tags = right.read()](short key) mutable {
          return columns(key, tags[i++]);
        });
      }};
}
