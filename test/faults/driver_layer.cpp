#include "faults/driver_layer.hpp"

#include <atomic>
#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <cstring>
#include <ctime>
#include <functional>
#include <mutex>
#include <tuple>
#include <upsweep/core/handle.hpp>

#include "faults/command_log.hpp"
#include "faults/reference_ledger.hpp"
#include "support/interpose.hpp"

namespace driver_layer {
namespace {

constexpr cl_int aborted = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

struct function {
  const char* name = nullptr;
  long strikes = 0;
  std::atomic<void*> replacement = nullptr;
};

/// What a call is, for the faults that strike only some.
enum trait : std::uint8_t {
  none = 0,
  takes_memory = 1,
  allocates = 2,
  is_command = 4,
  is_watched_launch = 8
};

struct layer_state {
  std::mutex mutex;  // never held while the driver runs
  std::map<std::string, function> functions;

  std::atomic<bool> is_armed = false;
  fault kind = fault::one_error;
  long nth = 0, calls = 0;
  std::string struck;

  reference_ledger references, mappings;
  command_log commands;
  std::set<const void*> lent;    ///< Buffers on host memory that may go before they do.
  std::set<const void*> unused;  ///< Buffers that no command has used yet.
  std::map<const void*, std::map<cl_uint, const void*>> buffer_arguments;

  // Building is nearly all of a cold call's time, so each program is built once.
  std::map<std::pair<cl_context, std::string>, cl_program> built;
  std::map<cl_program, std::pair<cl_context, std::string>> recipes;
  std::vector<std::string> loaded_binaries;
};

layer_state& state() { return upsweep::detail::immortal<layer_state>(); }

/// The state, locked until the end of the statement.
class locked {
 public:
  layer_state* operator->() const { return &state(); }

 private:
  std::lock_guard<std::mutex> lock_{state().mutex};
};

thread_local bool is_within_layer = false;  // a driver may call its own functions by name
thread_local bool was_refused = false;

function& enter(const char* name, bool can_fail) noexcept {
  function& entry = state().functions[name];
  entry.name = name;
  entry.strikes = can_fail ? 0 : -1;
  return entry;
}

std::string origin(const function& called) {
  return std::string(called.name) + " with a fault at call " + std::to_string(state().nth);
}

/// The error that this call is to have, or success.
cl_int strike(function& called, unsigned traits = 0) {
  const locked layer;
  const unsigned needed = layer->kind == fault::full_memory         ? takes_memory
                          : layer->kind == fault::failed_allocation ? allocates
                          : layer->kind == fault::aborted_command   ? is_command
                          : layer->kind == fault::skipped_launch    ? is_watched_launch
                                                                    : none;
  if (!layer->is_armed || (traits & needed) != needed || ++layer->calls < layer->nth)
    return CL_SUCCESS;
  const bool is_first = layer->calls == layer->nth;
  if (is_first) {
    layer->struck = called.name;
    ++called.strikes;
  }
  was_refused = true;
  switch (layer->kind) {
    case fault::lost_device:
      return CL_OUT_OF_RESOURCES;
    case fault::full_memory:
    case fault::failed_allocation:
      return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    case fault::one_shortage:
      return is_first ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
    case fault::one_error:
      return is_first ? CL_INVALID_OPERATION : CL_SUCCESS;
    default:
      return is_first ? aborted : CL_SUCCESS;
  }
}

/// Whether a call that is to fail with `code` still has its effect.
bool takes_effect(cl_int code) { return code == CL_SUCCESS || code == CL_OUT_OF_RESOURCES; }

void note_reference(const function& called, const void* object) {
  if (object != nullptr) locked()->references.take(object, origin(called));
}

// Each of the following takes the function's entry, the driver's own, and the arguments.

cl_int plain(function& called, auto driver, auto... arguments) {
  const cl_int code = strike(called);
  return code != CL_SUCCESS ? code : driver(arguments...);
}

/// For a function whose last argument takes the error.
auto create_with(unsigned traits, function& called, auto driver, auto... arguments) {
  decltype(driver(arguments...)) made = nullptr;
  if (const cl_int code = strike(called, traits); code != CL_SUCCESS) {
    *std::get<sizeof...(arguments) - 1>(std::tuple(arguments...)) = code;
    return made;
  }
  made = driver(arguments...);
  note_reference(called, made);
  return made;
}

auto create(function& called, auto driver, auto... arguments) {
  return create_with(0, called, driver, arguments...);
}

cl_mem create_buffer(function& called, auto driver, auto from, cl_mem_flags flags, auto... rest) {
  const cl_mem made = create_with(takes_memory | allocates, called, driver, from, flags, rest...);
  if (made == nullptr) return made;
  locked()->unused.insert(made);
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) locked()->lent.insert(made);
  return made;
}

cl_int create_devices(function& called, auto driver, cl_device_id whole, auto properties,
                      cl_uint room, cl_device_id* parts, cl_uint* count) {
  const cl_int code = plain(called, driver, whole, properties, room, parts, count);
  for (cl_uint i = 0; code == CL_SUCCESS && i < room; ++i) note_reference(called, parts[i]);
  return code;
}

cl_int retain(function& called, auto driver, auto object) {
  note_reference(called, object);
  return driver(object);
}

template <class Raw>
cl_int release(function& called, auto driver, Raw object) {
  if (const locked layer; layer->references.give_back(object, origin(called))) {
    layer->lent.erase(object);
    layer->unused.erase(object);
    layer->buffer_arguments.erase(object);
    if constexpr (std::is_same_v<Raw, cl_event>) layer->commands.forget(object);
  }
  return driver(object);
}

/// A callback on a buffer is what frees its host memory.
cl_int own_memory(function& called, auto driver, cl_mem memory, auto... rest) {
  const cl_int code = plain(called, driver, memory, rest...);
  if (code == CL_SUCCESS) locked()->lent.erase(memory);
  return code;
}

cl_int set_argument(function& called, auto driver, cl_kernel kernel, cl_uint index,
                    std::size_t bytes, const void* value) {
  const void* memory = nullptr;
  if (bytes == sizeof(memory) && value != nullptr)
    std::memcpy(static_cast<void*>(&memory), value, bytes);
  locked()->buffer_arguments[kernel][index] = memory;
  return plain(called, driver, kernel, index, bytes, value);
}

cl_program find_or_create(function& called, cl_context owner, const std::string& text, cl_int* code,
                          const std::function<cl_program(cl_int*)>& make) {
  const auto cached = [&](cl_int* result) {
    cl_program program = locked()->built[{owner, text}];
    if (program != nullptr) {
      *result = clRetainProgram(program);
    } else {
      program = make(result);
      locked()->recipes[program] = {owner, text};
    }
    return program;
  };
  return create(called, cached, code);
}

cl_program from_source(function& called, auto driver, cl_context owner, cl_uint count,
                       const char** texts, const std::size_t* lengths, cl_int* code) {
  return find_or_create(called, owner, texts[0], code, [&](cl_int* result) {
    return driver(owner, count, texts, lengths, result);
  });
}

cl_program from_binary(function& called, auto driver, cl_context owner, cl_uint count,
                       const cl_device_id* targets, const std::size_t* lengths,
                       const unsigned char** binaries, cl_int* each_code, cl_int* code) {
  const std::string binary(reinterpret_cast<const char*>(binaries[0]), lengths[0]);
  locked()->loaded_binaries.push_back(binary);
  return find_or_create(called, owner, binary, code, [&](cl_int* result) {
    return driver(owner, count, targets, lengths, binaries, each_code, result);
  });
}

cl_int build(function& called, auto driver, cl_program program, auto... rest) {
  return plain(called, [&] {
    const auto recipe = locked()->recipes[program];
    if (locked()->built[recipe] == program) return CL_SUCCESS;
    const cl_int code = driver(program, rest...);
    if (code != CL_SUCCESS) return code;
    locked()->built[recipe] = program;
    return clRetainProgram(program);
  });
}

struct command_call {
  cl_command_queue queue;
  std::span<const cl_event> after;
  cl_event* done;
  unsigned traits = is_command;
  bool blocks = false;
  bool uses_host = false;
  bool must_run = false;  ///< The caller has a mapping's address either way.
  std::vector<const void*> buffers{};

  void note(cl_mem memory) { use(memory); }
  void note(cl_kernel kernel) {
    if (done != nullptr) traits |= is_watched_launch;
    const auto arguments = locked()->buffer_arguments[kernel];
    for (const auto& [index, memory] : arguments) use(memory);
  }
  void note(auto /*other*/) {}

  void use(const void* memory) {
    const locked layer;
    traits |= takes_memory | (layer->unused.contains(memory) ? allocates : none);
    uses_host = uses_host || layer->lent.contains(memory);
    buffers.push_back(memory);
  }
};

cl_int submit(function& called, const command_call& call, const std::function<cl_int()>& run) {
  cl_int code = strike(called, call.traits);
  if (code != CL_SUCCESS && code != aborted) return code;
  const bool is_aborted =
      code == aborted || locked()->commands.follows_abort(call.queue, call.after);
  if (is_aborted) locked()->commands.abort(call.queue);
  if (is_aborted && call.blocks) {
    clFinish(call.queue);
    code = aborted;
  } else if (is_aborted && !call.must_run) {
    code = clEnqueueMarkerWithWaitList(call.queue, static_cast<cl_uint>(call.after.size()),
                                       call.after.data(), call.done);
  } else {
    code = run();
  }
  const cl_event done = code == CL_SUCCESS && call.done != nullptr ? *call.done : nullptr;
  note_reference(called, done);
  const locked layer;
  if (code == CL_SUCCESS)
    layer->commands.add(call.queue, call.after, done, call.uses_host ? called.name : nullptr);
  for (const void* memory : call.buffers) layer->unused.erase(memory);
  if (call.blocks) layer->commands.see_end(call.queue);
  return code;
}

/// For arguments that start with the queue, and end with the wait list and the event.
command_call describe(auto... arguments) {
  constexpr std::size_t count = sizeof...(arguments);
  const std::tuple all(arguments...);
  command_call call{std::get<0>(all),
                    {std::get<count - 2>(all), std::get<count - 3>(all)},
                    std::get<count - 1>(all)};
  (call.note(arguments), ...);
  return call;
}

cl_int command(function& called, auto driver, auto... arguments) {
  return submit(called, describe(arguments...), [&] { return driver(arguments...); });
}

cl_int transfer(function& called, auto driver, cl_command_queue queue, cl_mem memory,
                cl_bool blocks, auto... rest) {
  command_call call = describe(queue, memory, rest...);
  call.blocks = blocks != CL_FALSE;
  call.uses_host = true;
  return submit(called, call, [&] { return driver(queue, memory, blocks, rest...); });
}

void* map(function& called, auto driver, cl_command_queue queue, cl_mem memory, cl_bool blocks,
          cl_map_flags flags, std::size_t offset, std::size_t bytes, cl_uint waits,
          const cl_event* after, cl_event* done, cl_int* code) {
  command_call call = describe(queue, memory, waits, after, done);
  call.blocks = blocks != CL_FALSE;
  call.must_run = true;
  void* host = nullptr;
  *code = submit(called, call, [&] {
    host = driver(queue, memory, blocks, flags, offset, bytes, waits, after, done, code);
    return *code;
  });
  if (host != nullptr) locked()->mappings.take(memory, origin(called));
  return host;
}

cl_int unmap(function& called, auto driver, cl_command_queue queue, cl_mem memory, auto... rest) {
  command_call call = describe(queue, memory, rest...);
  call.traits = is_command;
  call.must_run = true;
  return submit(called, call, [&] {
    locked()->mappings.give_back(memory, origin(called));
    return driver(queue, memory, rest...);
  });
}

cl_int finish(function& called, auto driver, cl_command_queue queue) {
  const cl_int code = strike(called);
  if (!takes_effect(code)) return code;
  const cl_int result = driver(queue);
  const locked layer;
  layer->commands.see_end(queue);
  if (layer->kind == fault::aborted_command && layer->commands.follows_abort(queue, {}))
    return aborted;
  return code != CL_SUCCESS ? code : result;
}

cl_int wait(function& called, auto driver, cl_uint count, const cl_event* events) {
  const cl_int code = strike(called);
  if (!takes_effect(code)) return code;
  cl_int result = driver(count, events);
  const locked layer;
  for (const cl_event each : std::span(events, count)) {
    layer->commands.see_end(each);
    if (layer->commands.was_aborted(each)) result = aborted;
  }
  return code != CL_SUCCESS ? code : result;
}

cl_int ask_event(function& called, auto driver, cl_event event, cl_event_info name,
                 std::size_t bytes, void* value, std::size_t* needed) {
  const cl_int code = plain(called, driver, event, name, bytes, value, needed);
  auto* const status = static_cast<cl_int*>(value);
  if (code == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS && *status <= CL_COMPLETE) {
    const locked layer;
    layer->commands.see_end(event);
    if (layer->commands.was_aborted(event)) *status = aborted;
  }
  return code;
}

/// A lost device holds up nobody.
cl_int set_status(function& called, auto driver, cl_event event, cl_int status) {
  const cl_int code = strike(called);
  const cl_int result = takes_effect(code) ? driver(event, status) : code;
  return code != CL_SUCCESS ? code : result;
}

/// Marks the thread as within the layer.
struct layer_scope {
  layer_scope() { is_within_layer = true; }
  ~layer_scope() { is_within_layer = false; }
};

using nvidia_creator = cl_mem (*)(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*,
                                  cl_int*);
std::atomic<nvidia_creator> drivers_nvidia_creator = nullptr;
function nvidia_entry{"clCreateBufferNV"};

void* find_extension(function& called, auto driver, cl_platform_id platform, const char* name) {
  void* const found = strike(called) == CL_SUCCESS ? driver(platform, name) : nullptr;
  if (found == nullptr || name != std::string_view(nvidia_entry.name)) return found;
  drivers_nvidia_creator = reinterpret_cast<nvidia_creator>(found);
  const nvidia_creator wrapper = [](auto... arguments) {
    const layer_scope scope;
    return create_buffer(nvidia_entry, drivers_nvidia_creator.load(), arguments...);
  };
  return reinterpret_cast<void*>(wrapper);
}

template <class Result, class... Parameters>
std::tuple<Result, Parameters...> signature_of(Result (*)(Parameters...));

/// The type of the result at 0, and of the parameters from 1.
template <auto Function, std::size_t Index>
using part_of = std::tuple_element_t<Index, decltype(signature_of(Function))>;

}  // namespace

void arm(fault kind, long nth) {
  const locked layer;
  layer->commands.restart();
  layer->kind = kind;
  layer->nth = nth;
  layer->calls = 0;
  layer->struck.clear();
  layer->is_armed = true;
}

outcome disarm() {
  const locked layer;
  layer->is_armed = false;
  layer->loaded_binaries.clear();
  return {layer->struck, layer->commands.restart()};
}

void accept_holdings() {
  const locked layer;
  layer->references.accept();
  layer->mappings.accept();
}
std::vector<std::string> leaked_references() { return locked()->references.imbalances(); }
std::vector<std::string> leaked_mappings() { return locked()->mappings.imbalances(); }

std::map<std::string, long> strikes() {
  const locked layer;
  std::map<std::string, long> counts;
  for (const auto& [name, entry] : layer->functions) counts[name] = entry.strikes;
  return counts;
}

std::vector<std::string> take_loaded_binaries() {
  return std::exchange(locked()->loaded_binaries, {});
}

void stand_in::redirect(const char* name, void* replacement) {
  locked()->functions.at(name).replacement = replacement;
}

}  // namespace driver_layer

#define LAYER_PARAMETER(unused, index, name) driver_layer::part_of<name, index + 1> a##index
#define LAYER_FUNCTION(name, arity, handler, can_fail)                                     \
  namespace {                                                                              \
  auto& name##_entry = driver_layer::enter(#name, can_fail);                               \
  }                                                                                        \
  driver_layer::part_of<name, 0> name(BOOST_PP_ENUM(arity, LAYER_PARAMETER, name)) {       \
    FIND_REAL(name);                                                                       \
    if (driver_layer::is_within_layer) return real(BOOST_PP_ENUM_PARAMS(arity, a));        \
    const driver_layer::layer_scope scope;                                                 \
    const auto other = reinterpret_cast<decltype(&name)>(name##_entry.replacement.load()); \
    return driver_layer::handler(name##_entry, other != nullptr ? other : real,            \
                                 BOOST_PP_ENUM_PARAMS(arity, a));                          \
  }
#define MAY_FAIL(name, arity, handler) LAYER_FUNCTION(name, arity, handler, true)
#define COUNTED(kind)                              \
  LAYER_FUNCTION(clRetain##kind, 1, retain, false) \
  LAYER_FUNCTION(clRelease##kind, 1, release, false)

COUNTED(CommandQueue)
COUNTED(Context)
COUNTED(Device)
COUNTED(Event)
COUNTED(Kernel)
COUNTED(MemObject)
COUNTED(Program)
MAY_FAIL(clBuildProgram, 6, build)
MAY_FAIL(clCompileProgram, 9, plain)
MAY_FAIL(clCreateBuffer, 5, create_buffer)
MAY_FAIL(clCreateCommandQueue, 4, create)
MAY_FAIL(clCreateContext, 6, create)
MAY_FAIL(clCreateKernel, 3, create)
MAY_FAIL(clCreateProgramWithBinary, 7, from_binary)
MAY_FAIL(clCreateProgramWithSource, 5, from_source)
MAY_FAIL(clCreateSubBuffer, 5, create_buffer)
MAY_FAIL(clCreateSubDevices, 5, create_devices)
MAY_FAIL(clCreateUserEvent, 2, create)
MAY_FAIL(clEnqueueBarrierWithWaitList, 4, command)
MAY_FAIL(clEnqueueCopyBuffer, 9, command)
MAY_FAIL(clEnqueueCopyBufferRect, 13, command)
MAY_FAIL(clEnqueueFillBuffer, 9, command)
MAY_FAIL(clEnqueueMapBuffer, 10, map)
MAY_FAIL(clEnqueueMarkerWithWaitList, 4, command)
MAY_FAIL(clEnqueueMigrateMemObjects, 7, command)
MAY_FAIL(clEnqueueNDRangeKernel, 9, command)
MAY_FAIL(clEnqueueReadBuffer, 9, transfer)
MAY_FAIL(clEnqueueReadBufferRect, 14, transfer)
MAY_FAIL(clEnqueueUnmapMemObject, 6, unmap)
MAY_FAIL(clEnqueueWriteBuffer, 9, transfer)
MAY_FAIL(clEnqueueWriteBufferRect, 14, transfer)
MAY_FAIL(clFinish, 1, finish)
MAY_FAIL(clFlush, 1, plain)
MAY_FAIL(clGetCommandQueueInfo, 5, plain)
MAY_FAIL(clGetContextInfo, 5, plain)
MAY_FAIL(clGetDeviceIDs, 5, plain)
MAY_FAIL(clGetDeviceInfo, 5, plain)
MAY_FAIL(clGetEventInfo, 5, ask_event)
MAY_FAIL(clGetEventProfilingInfo, 5, plain)
MAY_FAIL(clGetExtensionFunctionAddressForPlatform, 2, find_extension)
MAY_FAIL(clGetKernelArgInfo, 6, plain)
MAY_FAIL(clGetKernelInfo, 5, plain)
MAY_FAIL(clGetKernelWorkGroupInfo, 6, plain)
MAY_FAIL(clGetMemObjectInfo, 5, plain)
MAY_FAIL(clGetPlatformIDs, 3, plain)
MAY_FAIL(clGetPlatformInfo, 5, plain)
MAY_FAIL(clGetProgramBuildInfo, 6, plain)
MAY_FAIL(clGetProgramInfo, 5, plain)
MAY_FAIL(clLinkProgram, 9, create)
MAY_FAIL(clSetEventCallback, 4, plain)
MAY_FAIL(clSetKernelArg, 4, set_argument)
MAY_FAIL(clSetMemObjectDestructorCallback, 3, own_memory)
MAY_FAIL(clSetUserEventStatus, 2, set_status)
MAY_FAIL(clUnloadPlatformCompiler, 1, plain)
MAY_FAIL(clWaitForEvents, 2, wait)

// The pauses between the library's retries would add up to minutes.
int nanosleep(const timespec* asked, timespec* left) {
  FIND_REAL(nanosleep);
  using namespace driver_layer;
  if (!was_refused || is_within_layer || !state().is_armed) return real(asked, left);
  const timespec moment{0, 20'000};
  return real(&moment, left);
}
