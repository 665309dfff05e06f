#include "support/process.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace {

void set_variables(const environment& values) {
  for (const auto& [name, value] : values) {
    value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }
}

// The Khronos loader cuts this list short in place when it reads it, which would hide drivers from
// a child.
const environment drivers_at_start = []() -> environment {
  const char* drivers = std::getenv("OCL_ICD_FILENAMES");
  return drivers != nullptr ? environment{{"OCL_ICD_FILENAMES", drivers}} : environment{};
}();

std::map<std::string, void (*)()>& child_bodies() {
  static std::map<std::string, void (*)()> bodies;
  return bodies;
}

}  // namespace

scoped_environment::scoped_environment(const environment& changes) {
  for (const auto& change : changes) {
    auto& before = before_[change.first];
    if (const char* value = std::getenv(change.first.c_str())) before = value;
  }
  set_variables(changes);
}

scoped_environment::~scoped_environment() { set_variables(before_); }

temporary_folder::temporary_folder() {
  std::string name = std::filesystem::temp_directory_path() / "upsweep-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

temporary_folder::~temporary_folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string read_file(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

void write_file(const std::filesystem::path& file, const std::string& bytes) {
  std::ofstream(file, std::ios::binary) << bytes;
}

child_program::child_program(const char* name, void (*body)()) : name_(name) {
  child_bodies()[name] = body;
}

int child_program::run(const std::string& name) {
  child_bodies().at(name)();
  return 0;
}

child_process::child_process(const child_program& program, const environment& changes) {
  set_variables(drivers_at_start);
  const scoped_environment inherited(changes);
  std::string words[] = {"upsweep-test", "--child", program.name()};
  char* const arguments[] = {words[0].data(), words[1].data(), words[2].data(), nullptr};

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (folder_ / "output").c_str(),
                                   O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  const int failure = posix_spawn(&id_, "/proc/self/exe", &files, nullptr, arguments, environ);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), "posix_spawn");
}

std::string child_process::output() const { return output_after(wait()); }

bool child_process::was_killed() const {
  const int status = wait();
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) return true;
  output_after(status);
  return false;
}

int child_process::wait() const {
  int status = -1;
  waitpid(id_, &status, 0);
  return status;
}

std::string child_process::output_after(int status) const {
  std::string printed = read_file(folder_ / "output");
  EXPECT_EQ(status, 0) << "the child did not exit cleanly, after printing: " << printed;
  return printed;
}
