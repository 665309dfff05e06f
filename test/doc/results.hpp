// Compares a sample's values with the text of its comments.
#pragma once

#include <algorithm>
#include <cmath>
#include <iostream>
#include <iterator>
#include <ranges>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <upsweep/algorithm/copy.hpp>
#include <utility>

namespace doc {

template <class T>
concept device_range = upsweep::device_iterator<std::ranges::iterator_t<const T>>;

template <class T>
std::string shown(const T& value) {
  std::ostringstream text;
  const char* separator = "";
  if constexpr (std::is_convertible_v<T, std::string>) {
    text << value;
  } else if constexpr (device_range<T>) {
    text << shown(upsweep::to_host(value));
  } else if constexpr (std::ranges::range<const T>) {
    for (const std::ranges::range_value_t<const T> element : value) {
      text << std::exchange(separator, " ") << shown(element);
    }
  } else if constexpr (requires { value.read(); }) {
    text << shown(value.read());
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    const auto show = [&](const auto&... members) {
      ((text << std::exchange(separator, ", ") << shown(members)), ...);
    };
    text << '(';
    std::apply(show, value);
    text << ')';
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    text << +value;  // a byte as a number
  } else {
    text << std::boolalpha << value;
  }
  return text.str();
}

/// Whether each number is within one unit of the last digit of the stated one.
inline bool is_near(const std::string& actual, const std::string& stated) {
  std::istringstream values(actual);
  std::istringstream words(stated);
  const auto agree = [](double value, const std::string& word) {
    const std::size_t point = word.find('.');
    const std::size_t decimals = point == std::string::npos ? 0 : word.size() - point - 1;
    return std::abs(value - std::stod(word)) <= std::pow(0.1, decimals);
  };
  return std::equal(std::istream_iterator<double>(values), {},
                    std::istream_iterator<std::string>(words), {}, agree);
}

[[noreturn]] inline void fail(const char* page, int line, const std::string& reason) {
  throw std::logic_error(page + (":" + std::to_string(line)) + ": " + reason);
}

/// Holds what the samples write to `std::cout`.
inline struct output_capture {
  std::ostringstream text;
  std::streambuf* original = std::cout.rdbuf(text.rdbuf());
  ~output_capture() { std::cout.rdbuf(original); }
} output;

inline std::string take_output() {
  std::string text = output.text.str();
  output.text.str("");
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace doc

#define DOC_FAIL(reason) ::doc::fail(__FILE__, __LINE__, reason)
#define DOC_COMPARE(agree, value, stated)                                               \
  if (const std::string doc_actual = ::doc::shown(value); !agree(doc_actual, stated)) { \
    DOC_FAIL("the page says " stated ", but it is " + doc_actual);                      \
  }
#define DOC_EQUAL(value, stated) DOC_COMPARE(std::equal_to{}, value, stated)
#define DOC_NEAR(value, stated) DOC_COMPARE(::doc::is_near, value, stated)
