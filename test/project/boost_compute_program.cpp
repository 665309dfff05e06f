// A Boost.Compute program. The build also moves it over to upsweep, by the manual's three
// replacements and nothing else, and a test compares what the two print.

#include <array>
#include <boost/array.hpp>
#include <boost/tuple/tuple.hpp>
#include <iostream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/compute.hpp>
#include <boost/compute/algorithm/inplace_merge.hpp>
#include <boost/compute/algorithm/nth_element.hpp>
#include <boost/compute/algorithm/scatter_if.hpp>
#include <boost/compute/async/wait.hpp>
#include <boost/compute/iterator/strided_iterator.hpp>
#include <boost/compute/types/struct.hpp>

namespace compute = boost::compute;

struct particle {
  float x, y;
  int id;
};
BOOST_COMPUTE_ADAPT_STRUCT(particle, particle, (x, y, id))

namespace {

using compute::_1;
using compute::_2;
using ints = compute::vector<int>;

template <class... Ts>
void show(const char* name, const Ts&... values) {
  std::cout << name << ':';
  ((std::cout << ' ' << values), ...);
  std::cout << '\n';
}

template <class Iterator>
void show_range(const char* name, Iterator first, Iterator last) {
  std::vector<typename std::iterator_traits<Iterator>::value_type> host(std::distance(first, last));
  compute::copy(first, last, host.begin());
  std::cout << name << ':';
  for (const auto& value : host) std::cout << ' ' << value;
  std::cout << '\n';
}

template <class Container>
void show_all(const char* name, const Container& values) {
  show_range(name, values.begin(), values.end());
}

ints digits() { return std::vector<int>{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 5, 8, 9, 7, 9}; }
ints sorted() { return std::vector<int>{1, 2, 2, 2, 4, 5, 5, 7, 8, 8, 9}; }

void wrappers(compute::command_queue& queue) {
  const compute::device device = compute::system::default_device();
  const compute::platform platform = device.platform();
  show("system", compute::system::platforms().size(), compute::system::devices().size());
  show("platform", platform.name(), platform.device_count(), platform.check_version(1, 2));
  show("device name", device.name());
  show("device", device.get_info<CL_DEVICE_VENDOR>(), device.compute_units(),
       (device.type() & compute::device::cpu) != 0, device.preferred_vector_width<float>(),
       device.supports_extension("cl_khr_fp64"), device.is_subdevice());
  show("identity", queue.get_device() == device,
       queue.get_context() != compute::system::default_context());

  const compute::context context(device);
  compute::command_queue timed(context, device, compute::command_queue::enable_profiling);
  std::array<int, 4> host{1, 2, 3, 4};
  const compute::buffer first(context, sizeof(host), compute::memory_object::read_write);
  compute::wait_list written;
  written.insert(timed.enqueue_write_buffer_async(first, 0, sizeof(host), host.data()));
  const compute::buffer second = first.clone(timed);
  const compute::event copied = timed.enqueue_copy_buffer(first, second, 0, 8, 8, written);
  timed.enqueue_read_buffer(second, 0, second.size(), host.data());
  show("buffer", host[1], host[2], host[3], copied.status() == compute::event::complete,
       copied.get_command_type() == compute::event::copy_buffer,
       copied.get_profiling_info<compute::ulong_>(compute::event::profiling_command_end) > 0);
}

void own_kernels(compute::command_queue& queue) {
  const char* const source =
      BOOST_COMPUTE_STRINGIZE_SOURCE(kernel void add(global int* x, int step, local int* held) {
        held[get_local_id(0)] = step * SCALE;
        x[get_global_id(1) * get_global_size(0) + get_global_id(0)] += held[get_local_id(0)];
      });
  compute::program program = compute::program::create_with_source(source, queue.get_context());
  program.build("-DSCALE=10");
  compute::kernel add(program, "add");
  ints x = digits();
  add.set_args(x, 2, compute::local_buffer<int>(2));
  queue.enqueue_1d_range_kernel(add, 0, x.size(), 2);
  add.set_arg(0, x.get_buffer());
  add.set_arg(1, compute::int_(5));
  queue.enqueue_nd_range_kernel(add, compute::dim(0, 0), compute::dim(4, 2), compute::dim(2, 1));
  show("kernel", add.name(), add.arity(), add.get_program() == program);
  show_all("launched", x);

  try {
    program.create_kernel("missing");
  } catch (const compute::opencl_error& error) {
    show("error", error.error_code());
  }
}

void containers(compute::command_queue& queue) {
  ints x(std::size_t{3}, 7, queue);
  x.push_back(1, queue);
  x.insert(x.begin() + 1, 2, queue);
  x.erase(x.begin(), queue);
  queue.finish();
  x[2] = x.front() + x.back();
  show_all("vector", x);

  compute::array<int, 4> fixed(boost::array<int, 4>{{1, 2, 3, 4}}, queue.get_context());
  compute::array<int, 4> other(queue.get_context());
  other = fixed;
  fixed.front() = 9;
  show("array", fixed.size(), int(fixed.front()), int(other.at(0)));

  std::vector<int> host{1, 2, 3, 4};
  compute::mapped_view<int> view(host.data(), host.size(), queue.get_context());
  compute::copy(x.begin(), x.begin() + 2, view.begin() + 1, queue);
  view.map(queue);
  show("mapped_view", view.size(), host[0], host[1], host[2], host[3]);
  host[3] = 40;
  view.unmap(queue);
  show_all("unmapped", view);

  const std::vector<int> fresh{5, 6};
  compute::future<ints::iterator> up =
      compute::copy_async(fresh.data(), fresh.data() + 2, x.begin(), queue);
  compute::future<void> filled = compute::fill_async(up.get(), x.end(), -1, queue);
  compute::future<int*> down = compute::copy_async(x.begin(), x.end(), host.data(), queue);
  compute::wait_for_all(filled, down);
  show("async", down.valid(), down.get() - host.data(), host[1], host[2]);
}

void iterators(compute::command_queue& queue) {
  ints x = digits();
  ints indices = sorted();
  ints out(4, queue.get_context());
  const auto show_four = [&](const char* name, auto first) {
    compute::copy(first, first + 4, out.begin(), queue);
    show_all(name, out);
  };
  show_four("buffer", compute::make_buffer_iterator<int>(x.get_buffer(), 2));
  show_four("constant", compute::make_constant_iterator(42));
  show_four("constant_buffer", compute::make_constant_buffer_iterator<int>(x.get_buffer()));
  show_four("counting", compute::counting_iterator<int>(10));
  show_four("permutation", compute::make_permutation_iterator(x.begin(), indices.begin()));
  show_four("strided", compute::make_strided_iterator(x.begin(), 3));
  show_four("transform", compute::make_transform_iterator(x.begin(), _1 * _1 - 1));
  BOOST_COMPUTE_FUNCTION(int, eleven, (), { return 11; });
  show_four("function_input", compute::make_function_input_iterator(eleven));
  show("strided_end", compute::make_strided_iterator_end(x.begin(), x.end(), 4) -
                          compute::make_strided_iterator(x.begin(), 4));
  show("discard", compute::copy(x.begin(), x.end(), compute::make_discard_iterator(), queue) -
                      compute::make_discard_iterator());

  const auto zipped = compute::make_zip_iterator(boost::make_tuple(x.begin(), indices.begin()));
  compute::transform(zipped, zipped + 4, out.begin(),
                     compute::lambda::get<0>(_1) * compute::lambda::get<1>(_1), queue);
  show_all("zip", out);
}

void functions(compute::command_queue& queue) {
  ints x = digits();
  ints out(x.size(), queue.get_context());
  const auto show_mapped = [&](const char* name, const auto& input, auto function) {
    show_range(name, out.begin(),
               compute::transform(input.begin(), input.end(), out.begin(), function, queue));
  };
  show_mapped("bind", x, compute::bind(compute::minus<int>(), 10, compute::placeholders::_1));
  show_mapped(
      "source", x,
      compute::make_function_from_source<int(int)>("up", "int up(int x) { return x + 1; }"));
  int bias = 100;
  BOOST_COMPUTE_CLOSURE(int, look, (int i), (x, bias), { return x[i] + bias; });
  show_mapped("closure", sorted(), look);

  const compute::vector<particle> particles(std::vector<particle>{{3, 4, 7}, {5, 12, 8}}, queue);
  show_mapped("field", particles, compute::field<int>("id"));
  BOOST_COMPUTE_FUNCTION(compute::float4_, place, (particle p),
                         { return (float4)(p.x, p.y, 0, 0); });
  compute::vector<compute::float4_> points(particles.size(), queue.get_context());
  compute::transform(particles.begin(), particles.end(), points.begin(), place, queue);
  show_mapped("get", points, compute::get<1>());
  compute::vector<float> y(points.size(), queue.get_context());
  compute::transform(points.begin(), points.end(), y.begin(), compute::lambda::dot(_1, _1), queue);
  compute::transform(y.begin(), y.end(), y.begin(), compute::sqrt<float>(), queue);
  show_all("math", y);
  show("type_name", compute::type_name<compute::float4_>(), compute::type_name<particle>());
}

void folds(compute::command_queue& queue) {
  ints x = digits();
  ints out(x.size(), queue.get_context());
  const auto first = x.begin();
  const auto last = x.end();
  int total = 0;
  compute::reduce(first, last, &total, queue);
  compute::reduce(first, last, out.begin(), compute::max<int>(), queue);
  queue.finish();
  show("reduce", total, int(out[0]));
  compute::transform_reduce(first, last, &total, _1 * _1, compute::plus<int>(), queue);
  show("transform_reduce", total);
  show("accumulate", compute::accumulate(first, last, 5, queue));
  show("inner_product", compute::inner_product(first, last - 1, first + 1, 0, queue));
  show("count", compute::count(first, last, 5, queue),
       compute::count_if(first, last, _1 < 4, queue));
  show("min_element", compute::min_element(first, last, queue) - first);
  show("max_element", compute::max_element(first, last, queue) - first);
  const auto extremes = compute::minmax_element(first + 2, first + 8, queue);
  show("minmax_element", extremes.first - first, extremes.second - first);

  const auto to = out.begin();
  show_range("inclusive_scan", to, compute::inclusive_scan(first, last, to, queue));
  show_range("exclusive_scan", to, compute::exclusive_scan(first, last, to, queue));
  show_range("partial_sum", to, compute::partial_sum(first, last, to, queue));
  show_range("adjacent_difference", to, compute::adjacent_difference(first, last, to, queue));

  ints keys = sorted();
  ints sums(keys.size(), queue.get_context());
  const auto ends =
      compute::reduce_by_key(keys.begin(), keys.end(), first, to, sums.begin(), queue);
  show_range("reduce_by_key", to, ends.first);
  show_range("reduce_by_key", sums.begin(), ends.second);
}

void searches(compute::command_queue& queue) {
  ints x = digits();
  const auto first = x.begin();
  const auto last = x.end();
  show("find", compute::find(first, last, 9, queue) - first);
  show("find_if", compute::find_if(first, last, _1 < 3, queue) - first);
  show("find_if_not", compute::find_if_not(first, last, _1 < 4, queue) - first);
  show("adjacent_find", compute::adjacent_find(first, last, queue) - first);
  show("all_of", compute::all_of(first, last, _1 < 4, queue));
  show("any_of", compute::any_of(first, last, _1 < 3, queue));
  show("none_of", compute::none_of(first, last, _1 < 3, queue));
  show("search", compute::search(first, last, first + 8, first + 10, queue) - first);
  show("find_end", compute::find_end(first, last, first + 4, first + 5, queue) - first);
  show("search_n", compute::search_n(first, last, 2, 5, queue) - first);
  show("equal", compute::equal(first + 1, first + 2, first + 3, queue));
  show("mismatch", compute::mismatch(first + 8, first + 12, first + 10, queue).second - first);

  ints y = sorted();
  const auto low = y.begin();
  const auto high = y.end();
  // No later element is less here: Boost.Compute 1.74 looks past the first difference.
  show("lexicographical_compare",
       compute::lexicographical_compare(low, low + 2, first, first + 2, queue),
       compute::lexicographical_compare(first, first + 1, low, low + 1, queue));
  show("is_sorted", compute::is_sorted(first, last, queue), compute::is_sorted(low, high, queue));
  show("is_partitioned", compute::is_partitioned(low, high, _1 < 3, queue));
  show("partition_point", compute::partition_point(low, high, _1 < 3, queue) - low);
  show("lower_bound", compute::lower_bound(low, high, 5, queue) - low);
  show("upper_bound", compute::upper_bound(low, high, 5, queue) - low);
  const auto fives = compute::equal_range(low, high, 5, queue);
  show("equal_range", fives.first - low, fives.second - low);
  show("binary_search", compute::binary_search(low, high, 5, queue));
}

void copies(compute::command_queue& queue) {
  ints x = digits();
  ints y = sorted();
  ints out(x.size() + y.size(), 0, queue);
  const auto first = x.begin();
  const auto last = x.end();
  const auto to = out.begin();
  show_range("copy_n", to, compute::copy_n(first + 2, 3, to, queue));
  show_range("transform", to, compute::transform(first, first + 4, y.begin(), to, _1 - _2, queue));
  show_range("copy_if", to, compute::copy_if(first, last, to, _1 < 3, queue));
  show_range("transform_if", to, compute::transform_if(first, last, to, _1 * 2, _1 < 3, queue));
  show_range("unique_copy", to, compute::unique_copy(first, last, to, queue));
  show_range("replace_copy", to, compute::replace_copy(first, last, to, 5, 0, queue));
  show_range("reverse_copy", to, compute::reverse_copy(first, last, to, queue));
  compute::rotate_copy(first, first + 3, last, to, queue);
  show_range("rotate_copy", to, to + 16);
  const auto ends = compute::partition_copy(first, last, to, to + 8, _1 < 3, queue);
  show_range("partition_copy", to, ends.first);
  show_range("partition_copy", to + 8, ends.second);

  ints map(std::vector<int>{4, 0, 2}, queue);
  ints stencil(std::vector<int>{1, 0, 1}, queue);
  compute::fill(to, out.end(), 0, queue);
  compute::gather(map.begin(), map.end(), first, to, queue);
  show_all("gather", out);
  // No offsets here: Boost.Compute 1.74's scatters apply them twice.
  compute::scatter(first, first + 3, map.begin(), to, queue);
  show_all("scatter", out);
  compute::scatter_if(y.begin(), y.begin() + 3, map.begin(), stencil.begin(), to, queue);
  show_all("scatter_if", out);

  ints z(std::vector<int>{2, 2, 3, 5, 8, 8, 8}, queue);
  const auto show_merged = [&](const char* name, auto merge) {
    show_range(name, to, merge(y.begin(), y.end(), z.begin(), z.end(), to, queue));
  };
  show_merged("merge", [](auto&&... all) { return compute::merge(all...); });
  show_merged("set_union", [](auto&&... all) { return compute::set_union(all...); });
  show_merged("set_intersection", [](auto&&... all) { return compute::set_intersection(all...); });
  show_merged("set_difference", [](auto&&... all) { return compute::set_difference(all...); });
  show_merged("set_symmetric_difference",
              [](auto&&... all) { return compute::set_symmetric_difference(all...); });
  show("includes", compute::includes(y.begin(), y.end(), z.begin(), z.begin() + 2, queue),
       compute::includes(y.begin(), y.end(), z.begin(), z.end(), queue));
}

void changes(compute::command_queue& queue) {
  ints x = digits();
  const auto first = x.begin();
  const auto last = x.end();
  const auto show_and_restore = [&](const char* name, ints::iterator end) {
    show_range(name, first, end);
    const ints original = digits();
    compute::copy(original.begin(), original.end(), first, queue);
  };
  show_and_restore("remove", compute::remove(first, last, 5, queue));
  show_and_restore("remove_if", compute::remove_if(first, last, _1 < 3, queue));
  show_and_restore("unique", compute::unique(first, last, queue));
  show("partition", compute::partition(first, last, _1 < 3, queue) - first);
  show_and_restore("partition", first);  // the order within each part is not specified
  show("stable_partition", compute::stable_partition(first, last, _1 < 3, queue) - first);
  show_and_restore("stable_partition", last);

  compute::replace(first, last, 5, 0, queue);
  compute::reverse(first + 1, last, queue);
  compute::rotate(first, first + 5, last, queue);
  compute::swap_ranges(first, first + 2, first + 9, queue);
  show_and_restore("replace, reverse, rotate, swap_ranges", last);
  show("next_permutation", compute::next_permutation(first, first + 8, queue));
  show("prev_permutation", compute::prev_permutation(first + 8, last, queue));
  show_and_restore("permuted", last);

  BOOST_COMPUTE_FUNCTION(int, seven, (), { return 7; });
  compute::iota(first, last, 0, queue);
  compute::fill_n(first, 2, -1, queue);
  compute::generate(first + 7, first + 9, seven, queue);
  compute::generate_n(first + 9, 2, seven, queue);
  show_all("iota, fill_n, generate", x);
  compute::iota(first + 12, last, 3, queue);
  compute::inplace_merge(first, first + 12, last, queue);
  show_all("inplace_merge", x);

  ints seen(x.size(), 0, queue);
  BOOST_COMPUTE_CLOSURE(void, tally, (int i), (seen), { atomic_inc(seen + i + 1); });
  compute::for_each(first, last, tally, queue);
  compute::for_each_n(first, 3, tally, queue);
  show_all("for_each", seen);
}

void sorts(compute::command_queue& queue) {
  const ints original = digits();
  ints x = digits();
  ints values(x.size(), queue.get_context());
  const auto first = x.begin();
  const auto last = x.end();
  const auto restore = [&] {
    compute::copy(original.begin(), original.end(), first, queue);
    compute::iota(values.begin(), values.end(), 0, queue);
  };
  compute::sort(first, last, queue);
  show_all("sort", x);
  show("is_permutation",
       compute::is_permutation(first, last, original.begin(), original.end(), queue),
       compute::is_permutation(first, first + 4, original.begin(), original.begin() + 4, queue));
  restore();
  compute::stable_sort(first, last, compute::less<int>(), queue);
  show_all("stable_sort", x);

  restore();
  // These keys differ: Boost.Compute's sort_by_key need not be stable.
  compute::sort_by_key(first + 2, first + 8, values.begin(), queue);
  show_all("sort_by_key", values);
  restore();
  compute::stable_sort_by_key(first, last, values.begin(), queue);
  show_all("stable_sort_by_key", values);

  // Boost.Compute builds kernels for each pivot, so this range is short.
  restore();
  compute::nth_element(first + 4, first + 5, first + 7, queue);
  show_range("nth_element", first + 4, first + 7);
}

}  // namespace

int main() {
  try {
    compute::command_queue& queue = compute::system::default_queue();
    for (const auto part : {wrappers, own_kernels, containers, iterators, functions, folds,
                            searches, copies, changes, sorts}) {
      part(queue);
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
