// Makes a C++ struct known to the device.
#pragma once

#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <cstddef>
#include <type_traits>
#include <upsweep/types/device_type.hpp>

#define UPSWEEP_DETAIL_MEMBER(unused, Type, member)                                  \
  {BOOST_PP_STRINGIZE(member), ::upsweep::detail::type_of<decltype(Type::member)>(), \
                      offsetof(Type, member)},

/// Lets containers and device functions use the struct `Type`, which OpenCL C will know as `name`.
/// The device copies the host's layout, padding included. Use it outside any namespace:
///
///     struct particle { float x, y; int id; };
///     UPSWEEP_ADAPT_STRUCT(particle, particle, (x, y, id))
#define UPSWEEP_ADAPT_STRUCT(Type, name, members)                                                  \
  template <>                                                                                      \
  struct upsweep_adapted_struct<Type> {                                                            \
    static_assert(std::is_trivially_copyable_v<Type> && std::is_standard_layout_v<Type>,           \
                  "upsweep: an adapted struct must be plain data");                                \
    static const ::upsweep::detail::device_type* describe() {                                      \
      return ::upsweep::detail::describe_record(                                                   \
          #name, false, sizeof(Type), alignof(Type),                                               \
          {BOOST_PP_SEQ_FOR_EACH(UPSWEEP_DETAIL_MEMBER, Type, BOOST_PP_VARIADIC_TO_SEQ members)}); \
    }                                                                                              \
  };
