// Lets the wrappers convert to and from another library's classes, which khronos.hpp names.
#pragma once

#include <concepts>

namespace upsweep::detail {

/// For such a class: `raw`, the type of the handle that its `()` returns. Its constructor takes
/// that handle, and whether to retain it.
template <class Class>
struct foreign_traits {};

template <class Class, class Raw>
concept foreign = std::same_as<typename foreign_traits<Class>::raw, Raw>;

}  // namespace upsweep::detail
