// Child processes, environment variables and temporary folders.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

/// A variable without a value is unset.
using environment = std::map<std::string, std::optional<std::string>>;

/// Changes this process's environment while it lives.
class scoped_environment {
 public:
  explicit scoped_environment(const environment& changes);
  scoped_environment(const scoped_environment&) = delete;
  scoped_environment& operator=(const scoped_environment&) = delete;
  ~scoped_environment();

 private:
  environment before_;
};

class temporary_folder {
 public:
  temporary_folder();
  temporary_folder(const temporary_folder&) = delete;
  temporary_folder& operator=(const temporary_folder&) = delete;
  ~temporary_folder();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, const std::string& bytes);

/// Something that this executable does in place of its tests when it is given `--child NAME`.
class child_program {
 public:
  child_program(const char* name, void (*body)());

  const char* name() const { return name_; }
  static int run(const std::string& name);

 private:
  const char* name_;
};

/// A run of a `child_program`, which starts at once.
class child_process {
 public:
  explicit child_process(const child_program& program, const environment& changes = {});

  /// Waits, and returns what the child printed. Any end but a clean exit fails the test.
  std::string output() const;

  /// Waits, and tells whether `SIGKILL` ended it. Any other end but a clean exit fails the test.
  bool was_killed() const;

 private:
  int wait() const;
  std::string output_after(int status) const;

  temporary_folder folder_;
  int id_ = 0;
};
