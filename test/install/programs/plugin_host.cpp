// A program without upsweep, such as an interpreter, that ends while its plug-in's work is under
// way.
#include <dlfcn.h>

int main(int /*count*/, char** arguments) {
  void* const plugin = dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL);
  if (plugin == nullptr) return 1;
  reinterpret_cast<void (*)()>(dlsym(plugin, "start_work"))();
  return dlclose(plugin);
}
