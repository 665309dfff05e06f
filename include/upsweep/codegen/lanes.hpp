// Lets one expression be written for a single element and for 16 at once.
//
// Some CPU compilers never turn scalar code into vector instructions, so hooks come in both forms.
// In a term's code, a backquote marks each name that gains the suffix "16" in the vector form.
#pragma once

#include <string>
#include <upsweep/types/device_type.hpp>

namespace upsweep::detail {

inline constexpr std::size_t lane_count = 16;

inline constexpr std::string_view lane_macros = R"(#define CAST(T, x) ((T)(x))
#define CAST16(T, x) __builtin_convertvector(x, T##16)
#define TEST(x) ((uchar)(x))
#define TEST16(x) (CAST16(uchar, x) & (uchar16)1)
#define CHOOSE(Mask, c, a, b) ((c) ? (a) : (b))
#define CHOOSE16(Mask, c, a, b) (CAST16(Mask, c) != (Mask##16)0 ? (a) : (b))
)";

/// Whether OpenCL C has a vector of this type.
inline bool has_lanes(const device_type& type) {
  return type.kind == device_type::form::scalar || type.kind == device_type::form::boolean ||
         type.kind == device_type::form::half;
}

/// The integer type that comparisons of vectors give, for elements of this size.
inline const char* mask_name(std::size_t bytes) {
  return bytes == 1 ? "char" : bytes == 2 ? "short" : bytes == 4 ? "int" : "long";
}

UPSWEEP_COLD inline std::string with_suffix(std::string_view code, std::string_view suffix) {
  std::string out;
  for (const char& c : code) out += c == '`' ? suffix : std::string_view(&c, 1);
  return out;
}

inline std::string scalar_form(std::string_view code) { return with_suffix(code, ""); }
inline std::string vector_form(std::string_view code) { return with_suffix(code, "16"); }

}  // namespace upsweep::detail
