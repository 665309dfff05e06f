// Times the algorithms along an axis, as a share of the speed of their flat forms.
//
//   upsweep-axes [ELEMENTS [COLUMN...]]

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <string>
#include <upsweep/upsweep.hpp>

#include "../example/arguments.hpp"
#include "timing.hpp"

namespace {

namespace us = upsweep;
namespace nd = us::nd;
using namespace us::placeholders;

/// Slabs of rows of columns. The axis is the middle one.
struct arrangement {
  std::string name;
  nd::layout places;
};

std::vector<arrangement> arrangements(std::int64_t n) {
  std::vector<arrangement> all;
  const auto add = [&](std::int64_t slabs, std::int64_t rows, std::int64_t columns) {
    const nd::layout places({slabs, rows, columns});
    if (places.size() != 0) all.push_back({places.shape().text(), places});
  };
  for (const std::int64_t length : {2, 3, 7, 32, 100, 1000, 4096, 100'003})
    add(n / length, length, 1);
  add(3, n / 3, 1);
  for (const std::int64_t width : {3, 8, 32, 100, 1024, 4099, 16384, 1 << 18})
    add(1, n / width, width);
  for (const std::int64_t length : {2, 7, 33}) add(1, length, n / length);
  add(n / 16, 4, 4);
  add(n / 300, 100, 3);
  add(n >> 16, 256, 256);
  add(n / 111'000, 333, 333);
  const nd::layout padded = nd::layout({n / 1024, 1024}).sliced(1, 3, 1003);
  all.push_back({"rows of a slice", padded.expanded(2)});
  all.push_back({"its columns", padded.expanded(0)});
  return all;
}

bool on_gpu() { return (us::system::default_device().type() & us::device::gpu) != 0; }

double seconds(const std::function<void()>& call) {
  const auto finished = [&] {
    call();
    us::system::default_queue().finish();
  };
  finished();
  return bench::median_seconds(on_gpu() ? 0.004 : 0.08, finished);
}

void require(bool is_right) {
  if (!is_right) throw std::runtime_error("wrong output");
}

/// The speed of one algorithm, in bytes read and written each second.
struct column {
  std::string name;
  std::function<double()> flat;
  std::function<double(const nd::layout&)> along;
};

/// Columns on elements of type `T`. Their sums are small integers, and so exact.
template <class T>
class columns_of {
 public:
  explicit columns_of(std::int64_t n) : in_(n), out_(n), positions_(n / 2 + 1) {
    const us::counting_iterator<us::uint_> numbers(0);
    us::transform(numbers, numbers + n, in_.begin(),
                  us::cast<int>(((_1 * 0x9e3779b1U >> 7) * _1 * 0x85ebca6bU >> 9) % 3U) - 1);
  }

  column reduce(const char* name) {
    return {
        name, [&] { return flat(1, [&] { us::reduce(in_, 0.F, out_.begin()); }); },
        [&](const nd::layout& places) {
          const nd::view in(in_, places), out(out_, {places.extent(0), places.extent(2)});
          const double time = seconds([&] { nd::reduce(in, 1, out, 0.F); });
          require(static_cast<T>(out.end()[-1]) == static_cast<T>(us::reduce(last_line(in), 0.F)));
          return static_cast<double>((in.size() + out.size()) * sizeof(T)) / time;
        }};
  }

  column argmax(const char* name) {
    return {name, [&] { return flat(1, [&] { us::max_element(in_); }); },
            [&](const nd::layout& places) {
              const nd::view in(in_, places);
              const nd::view out(positions_, {places.extent(0), places.extent(2)});
              const double time = seconds([&] { nd::argmax(in, 1, out); });
              const auto line = last_line(in);
              require(out.end()[-1] == us::max_element(line) - line.begin());
              return static_cast<double>(in.size() * sizeof(T) + out.size() * 4) / time;
            }};
  }

  column scan(const char* name) {
    return {
        name, [&] { return flat(2, [&] { us::inclusive_scan(in_, out_.begin()); }); },
        [&](const nd::layout& places) {
          const nd::view in(in_, places), out(out_, places.shape());
          const double time = seconds([&] { nd::inclusive_scan(in, 1, out); });
          require(static_cast<T>(out.end()[-1]) == static_cast<T>(us::reduce(last_line(in), 0.F)));
          return static_cast<double>(2 * in.size() * sizeof(T)) / time;
        }};
  }

  /// One row of keys serves all lines.
  column scan_by_key(const char* name) {
    return {name, [&] { return flat(2, [&] { us::inclusive_scan(in_, out_.begin()); }); },
            [&](const nd::layout& places) {
              const nd::view in(in_, places), out(out_, places.shape());
              const nd::view keys(
                  us::make_transform_iterator(us::counting_iterator<int>(0), _1 >> 6),
                  {places.extent(1), 1});
              const double time = seconds([&] { nd::inclusive_scan_by_key(keys, in, 1, out); });
              const auto line = last_line(in);
              require(out.end()[-1] ==
                      us::reduce(line.begin() + (line.size() - 1) / 64 * 64, line.end()));
              return static_cast<double>(2 * in.size() * sizeof(T)) / time;
            }};
  }

  /// Subtracts a value for each line.
  column broadcast(const char* name) {
    return {
        name, [&] { return flat_transform(); },
        [&](const nd::layout& places) {
          const nd::view in(in_, places), out(out_, places.shape());
          const nd::view each(in_, {places.extent(0), 1, places.extent(2)});
          const double time = seconds([&] { nd::transform(in, each, out, _1 - _2); });
          require(out.end()[-1] == static_cast<T>(in.end()[-1]) - static_cast<T>(each.end()[-1]));
          return static_cast<double>((2 * in.size() + each.size()) * sizeof(T)) / time;
        }};
  }

  column transpose(const char* name) {
    return {name, [&] { return flat_transform(); },
            [&](const nd::layout& places) {
              const auto in = nd::view(in_, places).transposed();
              const nd::view out(out_, in.shape());
              const double time = seconds([&] { nd::copy(in, out); });
              require(out.end()[-2] == static_cast<T>(in.end()[-2]));
              return static_cast<double>(2 * in.size() * sizeof(T)) / time;
            }};
  }

  /// Both forms first make new keys.
  column sort(const char* name) {
    const auto shuffle = [&] {
      const us::counting_iterator<us::uint_> numbers(0);
      us::transform(numbers, numbers + out_.size(), out_.begin(),
                    (_1 * 0x9e3779b1U >> 7) * _1 * 0x85ebca6bU);
    };
    return {name, [=, this] { return flat(1, [&] { shuffle(), us::sort(out_); }); },
            [=, this](const nd::layout& places) {
              const nd::view keys(out_, places);
              const double time = seconds([&] { shuffle(), nd::sort(keys, 1); });
              require(us::is_sorted(last_line(keys)));
              return static_cast<double>(keys.size() * sizeof(T)) / time;
            }};
  }

 private:
  template <class View>
  static View last_line(const View& all) {
    return all.sliced(0, all.extent(0) - 1, all.extent(0))
        .sliced(2, all.extent(2) - 1, all.extent(2));
  }

  double flat(std::size_t passes, const std::function<void()>& call) const {
    return static_cast<double>(passes * in_.size() * sizeof(T)) / seconds(call);
  }
  double flat_transform() {
    return flat(2, [&] { us::transform(in_, out_.begin(), _1 - 1); });
  }

  us::vector<T> in_, out_;
  us::vector<us::uint_> positions_;
};

/// The flat form is timed between the others, so that a busy machine slows both alike.
void print_table(const std::vector<column>& columns, std::int64_t n) {
  std::printf("%s, %% of the flat speed\n%-22s", us::system::default_device().name().c_str(), "");
  for (const column& each : columns) std::printf(" %11s", each.name.c_str());
  for (const arrangement& row : arrangements(n)) {
    std::printf("\n%-22s", row.name.c_str());
    for (const column& each : columns)
      std::printf(" %11.0f", 100 * each.along(row.places) / each.flat());
    std::fflush(stdout);
  }
  std::printf("\n%-22s", "flat, GB/s");
  for (const column& each : columns) std::printf(" %11.1f", each.flat() / 1e9);
  std::printf("\n");
}

}  // namespace

int main(int argc, char** argv) try {
  setenv("UPSWEEP_CACHE_DIR", "off", /*overwrite=*/0);
  std::uint32_t n = 1 << (on_gpu() ? 28 : 24);
  if (argc > 1 && (!parse_count(argv[1], n) || n < 1 << 20 || n > 1 << 30)) {
    throw std::invalid_argument("the number of elements must be from 1048576 to 1073741824");
  }
  columns_of<float> floats(n);
  columns_of<us::uint_> integers(n);
  columns_of<us::half> halves(n);
  std::vector<column> columns{
      floats.reduce("reduce"),       floats.argmax("argmax"),       floats.scan("scan"),
      floats.scan_by_key("by_key"),  halves.reduce("half_reduce"),  halves.scan("half_scan"),
      floats.broadcast("broadcast"), floats.transpose("transpose"), integers.sort("sort")};
  std::string known;
  for (const column& each : columns) known += " " + each.name;
  std::erase_if(columns, [&](const column& each) {
    return argc > 2 && std::find(argv + 2, argv + argc, each.name) == argv + argc;
  });
  if (static_cast<int>(columns.size()) < argc - 2)
    throw std::invalid_argument("the columns are" + known);
  print_table(columns, n);
} catch (const std::exception& error) {
  std::fprintf(stderr, "\nupsweep-axes: %s\n", error.what());
  return 1;
}
