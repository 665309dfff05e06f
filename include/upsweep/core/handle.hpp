// Ownership of OpenCL objects, and queries about them.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <upsweep/core/error.hpp>
#include <upsweep/core/foreign.hpp>
#include <upsweep/core/info_type.hpp>
#include <upsweep/core/process_wide.hpp>
#include <utility>
#include <vector>

namespace upsweep::detail {

template <class Raw>
struct handle_traits;

#define UPSWEEP_HANDLE_TRAITS(Raw, Counted, Queried)                          \
  template <>                                                                 \
  struct handle_traits<Raw> {                                                 \
    static constexpr const char* query_name = "clGet" #Queried "Info";        \
    static void retain(Raw raw) { clRetain##Counted(raw); }                   \
    static void release(Raw raw) { clRelease##Counted(raw); }                 \
    static cl_int query(Raw raw, cl_uint name, std::size_t size, void* value, \
                        std::size_t* needed) {                                \
      return clGet##Queried##Info(raw, name, size, value, needed);            \
    }                                                                         \
  };
UPSWEEP_HANDLE_TRAITS(cl_device_id, Device, Device)
UPSWEEP_HANDLE_TRAITS(cl_context, Context, Context)
UPSWEEP_HANDLE_TRAITS(cl_command_queue, CommandQueue, CommandQueue)
UPSWEEP_HANDLE_TRAITS(cl_mem, MemObject, MemObject)
UPSWEEP_HANDLE_TRAITS(cl_program, Program, Program)
UPSWEEP_HANDLE_TRAITS(cl_kernel, Kernel, Kernel)
UPSWEEP_HANDLE_TRAITS(cl_event, Event, Event)
#undef UPSWEEP_HANDLE_TRAITS

/// Reads a value, a string or a vector through `ask(size, value, needed)`, which is the tail of
/// every `clGet…Info` call.
template <class T, class Ask>
T query(const char* call, Ask ask) {
  T result{};
  if constexpr (requires { result.resize(0); }) {
    std::size_t bytes = 0;
    check(ask(0, nullptr, &bytes), call);
    result.resize(bytes / sizeof(typename T::value_type));  // NOLINT(bugprone-sizeof-expression)
    if (bytes != 0) check(ask(bytes, result.data(), nullptr), call);
    if constexpr (std::is_same_v<T, std::string>) result.resize(result.find_last_not_of('\0') + 1);
  } else if constexpr (std::is_same_v<T, bool>) {
    result = query<cl_bool>(call, ask) != CL_FALSE;
  } else {
    check(ask(sizeof(T), &result, nullptr), call);  // NOLINT(bugprone-sizeof-expression)
  }
  return result;
}

/// Holds one reference to an OpenCL object.
template <class Raw>
class handle {
  using traits = handle_traits<Raw>;

 public:
  handle() = default;
  /// Wraps `raw`. With `retain` false, takes over the caller's reference.
  explicit handle(Raw raw, bool retain = true) : raw_(raw) {
    if (raw_ && retain) traits::retain(raw_);
  }
  template <foreign<Raw> Class>
  handle(const Class& other) : handle(other()) {}
  handle(const handle& other) : handle(other.raw_) {}
  handle(handle&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
  handle& operator=(handle other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~handle() {
    if (raw_) traits::release(raw_);
  }

  const Raw& get() const noexcept { return raw_; }
  operator Raw() const noexcept { return raw_; }
  template <foreign<Raw> Class>
  operator Class() const {
    return Class(raw_, true);
  }

  template <class T>
  T get_info(cl_uint name) const {
    return query<T>(traits::query_name,
                    [&](auto... tail) { return traits::query(raw_, name, tail...); });
  }
  template <cl_uint Name>
  info_type<Name> get_info() const {
    return get_info<info_type<Name>>(Name);
  }

 private:
  Raw raw_ = nullptr;
};

/// The base of wrappers whose copies share a `State`, with the OpenCL object in its `object`.
template <class Raw, class State>
class shared_handle {
 public:
  const Raw& get() const noexcept {
    static const Raw none = nullptr;
    if (!state_) return none;
    if constexpr (requires { state_->expose(); }) state_->expose();
    return state_->object.get();
  }
  operator Raw() const noexcept { return get(); }
  template <foreign<Raw> Class>
  operator Class() const {
    return Class(get(), true);
  }

  template <class T>
  T get_info(cl_uint name) const {
    return state().object.template get_info<T>(name);
  }
  template <cl_uint Name>
  info_type<Name> get_info() const {
    return get_info<info_type<Name>>(Name);
  }

  /// The library's own record of the object.
  State& state() const {
    if (!state_) fail<invalid_argument>("this $0 is empty: assign one before use", {State::noun});
    return *state_;
  }
  const std::shared_ptr<State>& shared_state() const noexcept { return state_; }

 protected:
  shared_handle() = default;
  explicit shared_handle(std::shared_ptr<State> state) : state_(std::move(state)) {}

 private:
  std::shared_ptr<State> state_;
};

/// Calls an OpenCL function that makes an object and reports errors through its last parameter.
template <class Function, class... Arguments>
auto create(const char* call, Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  const auto raw = function(arguments..., &code);
  check(code, call);
  return handle<std::remove_const_t<decltype(raw)>>(raw, false);
}

/// For OpenCL's callbacks: calls the `Callback` that `data` owns, and deletes it.
template <class Callback>
void call_once(void* data) noexcept {
  (*std::unique_ptr<Callback>(static_cast<Callback*>(data)))();
}

/// As `std::make_shared`, which takes several times as long to compile for each `T`.
template <class T, class... Arguments>
std::shared_ptr<T> share(Arguments&&... arguments) {
  return std::shared_ptr<T>(new T(std::forward<Arguments>(arguments)...));
}

}  // namespace upsweep::detail

#define UPSWEEP_CL_CREATE(function, ...) ::upsweep::detail::create(#function, function, __VA_ARGS__)
