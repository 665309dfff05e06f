// Passes containers, queues, functions and exceptions between a program, a library and a plug-in.
#include <dlfcn.h>

#include <cstdio>
#include <thread>
#include <vector>

#include "expect.hpp"
#include "library.hpp"

#ifndef PLUGIN
#define PLUGIN "plugin.dll"
#endif

namespace {

namespace us = upsweep;

void containers_meet(const library& maker, const library& adder) {
  const library::ints mine(std::vector{10, 20, 30});
  library::ints sums = adder.make();
  const auto launches = us::statistics().kernel_launches;
  adder.add(maker.make(), mine, sums, {});
  EXPECT(us::statistics().kernel_launches == launches + 1);
  EXPECT(us::to_host(sums) == std::vector{11, 22, 33});
}

void queues_are_ordered(const library& one, const library& other) {
  us::command_queue first = one.make_queue();
  us::command_queue second = other.make_queue();
  library::ints values = one.make();
  us::user_event gate(first.get_context());
  first.enqueue_barrier(us::wait_list(gate));
  one.add(values, values, values, first);
  other.add(values, values, values, second);
  const us::event done = second.enqueue_marker();
  gate.set_status(CL_COMPLETE);
  done.wait();
  EXPECT(us::to_host(values) == std::vector{4, 8, 12});
  EXPECT(first.state().id != second.state().id);
}

bool exception_arrives(const library& thrower) {
  library::ints too_short(1);
  try {
    thrower.add(thrower.make(), thrower.make(), too_short, {});
  } catch (const us::invalid_argument&) {
    return true;
  }
  return false;
}

/// On a thread that ends, which must not wait for work that is held up, nor keep the plug-in
/// loaded.
void* load_plugin() {
  us::command_queue& queue = us::system::default_queue();
  us::user_event gate(queue.get_context());
  queue.enqueue_barrier(us::wait_list(gate));
  void* plugin = nullptr;
  std::thread([&] { plugin = dlopen(PLUGIN, RTLD_NOW | RTLD_LOCAL); }).join();
  gate.set_status(CL_COMPLETE);
  EXPECT(plugin != nullptr);
  return plugin;
}

const library& library_in(void* plugin) {
  return *reinterpret_cast<decltype(&get_library)>(dlsym(plugin, "get_library"))();
}

void objects_outlive_their_plugin() {
  void* const plugin = load_plugin();
  library::ints values = library_in(plugin).make();
  const us::function<int(int)> triple = library_in(plugin).make_multiplier(3);
  EXPECT(dlclose(plugin) == 0);
  us::transform(values, values.begin(), triple);
  EXPECT(us::to_host(values) == std::vector{3, 6, 9});
}

}  // namespace

int main() try {
  EXPECT(dlerror() == nullptr);
  const library& linked = *get_library();
  containers_meet(linked, linked);
  objects_outlive_their_plugin();

  void* const plugin = load_plugin();
  const library& loaded = library_in(plugin);
  EXPECT(&loaded != &linked);
  containers_meet(linked, loaded);
  containers_meet(loaded, linked);
  queues_are_ordered(linked, loaded);
  EXPECT(exception_arrives(linked) && exception_arrives(loaded));

  return dlclose(plugin);
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
