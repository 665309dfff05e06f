// Turns a row of the table into one library's call. C++17, for nvcc.
#pragma once

#include <cstring>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "../library.hpp"

/// Names the member of a library that a case calls. A library without it lacks the case.
#define BENCH_OF(name)                                                                  \
  [](auto& library, const auto&... arguments) -> decltype(library.name(arguments...)) { \
    return library.name(arguments...);                                                  \
  }

namespace bench {

template <class Library, class T, class Form>
auto resolve(Library& library, host_data& host, std::size_t n, const operand<T, Form>& given) {
  const auto first = library.template begin<T>(given.which) + given.first(n);
  return library.pass(Form{}, first, first + given.length(host, n));
}

template <class Library, class Result, class Number>
auto resolve(Library& library, host_data&, std::size_t n, const of_n<Result, Number>& given) {
  return std::tuple(library.translate(Result{static_cast<Number>(place::share(given.share, n))}));
}

template <class Library, class Value>
auto resolve(Library& library, host_data&, std::size_t, const Value& given) {
  return std::tuple(library.translate(given));
}

template <class T, array Indices>
void list_places(std::vector<place>& places, const operand<T, form::permuted<Indices>>& given) {
  places.insert(places.end(), {given, in(Indices)});
}

template <class Given>
void list_places(std::vector<place>& places, const Given& given) {
  if constexpr (std::is_base_of_v<place, Given>) places.push_back(given);
}

template <class Result, class = void>
inline constexpr bool is_pair = false;
template <class Result>
inline constexpr bool is_pair<Result, std::void_t<typename Result::second_type>> = true;

template <class Library, class Result>
void note(returned& to, const Library& library, const Result& result) {
  if constexpr (is_pair<Result>) {
    note(to, library, result.first);
    note(to, library, result.second);
  } else if constexpr (std::is_integral_v<Result>) {
    to.words[to.count++] = static_cast<u64>(result);
  } else if constexpr (std::is_floating_point_v<Result>) {
    to.real = result;
  } else if constexpr (std::is_aggregate_v<Result>) {
    static_assert(sizeof(result) <= sizeof(to.words));
    std::memcpy(to.words.data(), &result, sizeof(result));
    to.count = 1;
  } else {
    to.words[to.count++] = library.byte_of(result);
  }
}

template <class Algorithm, class Library, class Arguments>
inline constexpr bool offers = false;
template <class Algorithm, class Library, class... Arguments>
inline constexpr bool offers<Algorithm, Library, std::tuple<Arguments...>> =
    std::conjunction_v<std::negation<std::is_same<Arguments, absent>>...,
                       std::is_invocable<Algorithm, Library&, const Arguments&...>>;

template <class Algorithm, class Library, class... Arguments>
call make_call(Algorithm algorithm, Library library, const Arguments&... arguments) {
  return [=]() mutable {  // NOLINT(bugprone-exception-escape): only the closure's moves are checked
    returned result;
    if constexpr (std::is_void_v<decltype(algorithm(library, arguments...))>) {
      algorithm(library, arguments...);
    } else {
      note(result, library, algorithm(library, arguments...));
    }
    return result;
  };
}

template <class Library>
struct case_table {
  Library library;
  host_data* host;
  std::vector<test_case> cases{};

  template <class Algorithm, class... Given>
  void add([[maybe_unused]] const char* name, [[maybe_unused]] Algorithm algorithm,
           const Given&... given) {
    using arguments = decltype(std::tuple_cat(resolve(library, *host, 0, given)...));
    if constexpr (offers<Algorithm, Library, arguments>) {
      std::vector<place> places;
      (list_places(places, given), ...);
      const auto bind = [algorithm, given..., unbound = library, data = host](std::size_t n) {
        Library bound = unbound;
        return std::apply([&](const auto&... each) { return make_call(algorithm, bound, each...); },
                          std::tuple_cat(resolve(bound, *data, n, given)...));
      };
      cases.push_back({name, std::move(places), bind});
    }
  }
};

/// Keeps this share of `array::bits`.
constexpr below<u32> keeping(double share) { return {static_cast<u32>(share * 0x1p32)}; }

inline constexpr below<u32> half = keeping(0.5);

}  // namespace bench
