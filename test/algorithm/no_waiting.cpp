// With `into`, each algorithm leaves on the device what it would have returned, and does not block.
#include "support/checks.hpp"

/// A call of `name` on the fixture's ranges, with any last arguments.
#define ENDED_BY_ANY(name, ...) [&](const auto&... end) { return us::name(__VA_ARGS__, end...); }

namespace {

class NoWaiting : public testing::Test {
 protected:
  using ints = std::vector<int>;
  using iterator = us::buffer_iterator<int>;

  /// Runs `enqueue` behind a closed gate, so a call that waited would never return.
  void while_held(const std::function<void()>& enqueue) const {
    const us::user_event gate(queue.get_context());
    queue.enqueue_barrier(gate);
    enqueue();
    gate.set_status(us::event::complete);
  }

  static us::long_ as_number(bool truth) { return truth; }
  static us::long_ as_number(const iterator& position) { return position.get_index(); }
  template <class Second>
  static us::long_ as_number(const std::pair<iterator, Second>& ends) {
    return as_number(ends.first);
  }

  /// Checks that both forms give the same result and leave the same elements, for each input.
  void compare_forms(const std::function<us::long_()>& waiting,
                     const std::function<void()>& leaving) {
    for (const ints& input : inputs) {
      SCOPED_TRACE(testing::PrintToString(input));
      const auto reset = [&] {
        x = input;
        out = more = ints(input.size() + y.size(), -1);
        result = -1;
      };
      reset();
      const us::long_ expected = waiting();
      const ints left[] = {us::to_host(x), us::to_host(out), us::to_host(more)};
      leaving();  // the first run builds kernels, and may wait to save them
      queue.finish();
      reset();
      while_held(leaving);
      EXPECT_EQ(result.read(), expected);
      EXPECT_TRUE(holds(x, left[0]));
      EXPECT_TRUE(holds(out, left[1]));
      EXPECT_TRUE(holds(more, left[2]));
    }
  }

  template <class... Calls>
  void expect_alike(const Calls&... calls) {
    (compare_forms([&] { return as_number(calls()); }, [&] { calls(us::into(&result)); }), ...);
  }

  const us::command_queue queue = us::system::default_queue();
  std::vector<ints> inputs{
      {}, {3}, {2, 3}, {3, 2}, {1, 2, 2, 3, 3, 7}, {4, 2, 3, 0, 2, 3, 3, 1}, {9, 8, 8, 4}};
  us::vector<int> x, out, more;
  const us::vector<int> y{2, 3}, none{};
  us::scalar<us::long_> result;
};

TEST_F(NoWaiting, Finds) {
  expect_alike(ENDED_BY_ANY(find, x, 3), ENDED_BY_ANY(any_of, x, _1 == 3),
               ENDED_BY_ANY(none_of, x, _1 == 3), ENDED_BY_ANY(all_of, x, _1 == 3),
               ENDED_BY_ANY(find_if_not, x, _1 == 3), ENDED_BY_ANY(adjacent_find, x),
               ENDED_BY_ANY(is_sorted, x), ENDED_BY_ANY(is_sorted_until, x),
               ENDED_BY_ANY(is_partitioned, x, _1 == 3));
}

TEST_F(NoWaiting, Comparisons) {
  expect_alike(ENDED_BY_ANY(mismatch, x, y.begin(), y.end()),
               ENDED_BY_ANY(equal, x, y.begin(), y.end()),
               ENDED_BY_ANY(lexicographical_compare, x, y.begin(), y.end()),
               ENDED_BY_ANY(is_permutation, x, y.begin(), y.end()));
}

TEST_F(NoWaiting, Searches) {
  for (const auto* pattern : {&y, &none}) {
    expect_alike(ENDED_BY_ANY(search, x, pattern->begin(), pattern->end()),
                 ENDED_BY_ANY(find_end, x, pattern->begin(), pattern->end()),
                 ENDED_BY_ANY(find_first_of, x, pattern->begin(), pattern->end()));
  }
  // The first run is longer than a waiting call lets one work-item check.
  inputs.emplace_back(700, 3)[290] = 0;
  expect_alike(ENDED_BY_ANY(search_n, x, 2, 3), ENDED_BY_ANY(search_n, x, 300, 3));
}

TEST_F(NoWaiting, ExtremaAndBinarySearches) {
  inputs = {{}, {3}, {1, 2, 2, 3, 3, 7, 7}, {1, 4}};
  expect_alike(ENDED_BY_ANY(max_element, x), ENDED_BY_ANY(lower_bound, x, 3),
               ENDED_BY_ANY(binary_search, x, 3));

  x = inputs[2];
  us::scalar<us::long_> second;
  us::minmax_element(x, us::into(&result, &second));
  EXPECT_EQ(std::pair(result.read(), second.read()), std::pair(us::long_{0}, us::long_{6}));
  us::equal_range(x, 3, us::into(&result, &second), second_queue());
  EXPECT_EQ(std::pair(result.read(), second.read()), std::pair(us::long_{3}, us::long_{5}));
  us::equal_range(none, 3, us::into(&result, &second));
  EXPECT_EQ(std::pair(result.read(), second.read()), std::pair(us::long_{0}, us::long_{0}));
}

TEST_F(NoWaiting, Compactions) {
  expect_alike(ENDED_BY_ANY(copy_if, x, out.begin(), _1 == 3), ENDED_BY_ANY(unique, x),
               ENDED_BY_ANY(partition_copy, x, out.begin(), more.begin(), _1 == 3),
               ENDED_BY_ANY(partition, x, _1 == 3), ENDED_BY_ANY(nonzero, x, out.begin()),
               ENDED_BY_ANY(run_length_encode, x, out.begin(), more.begin()));
}

TEST_F(NoWaiting, SetOperations) {
  inputs = {{}, {3}, {1, 2, 2, 3, 3, 7}, {0, 1, 2}};
  expect_alike(ENDED_BY_ANY(set_union, x, y.begin(), y.end(), out.begin()),
               ENDED_BY_ANY(includes, x, y.begin(), y.end()));
}

TEST_F(NoWaiting, Reductions) {
  inputs = {{}, {4, 2, 3}};
  const auto with_number = [&](const auto& call) {
    compare_forms([&] { return call(); }, [&] { call(us::into(&result)); });
  };
  with_number(ENDED_BY_ANY(reduce, x));
  with_number(ENDED_BY_ANY(transform_reduce, x, 5, us::plus<>{}, _1));
}

TEST_F(NoWaiting, Permutations) { expect_alike(ENDED_BY_ANY(next_permutation, x)); }

TEST_F(NoWaiting, Statistics) {
  const us::vector<float> values{1, 2, 3, 6};
  us::scalar<float> variance;
  us::vector<uint_> counts(2);
  const auto enqueue = [&] {
    us::variance(values, us::into(&variance));
    us::histogram(values, 2, 0, 8, counts.begin());
    us::count_if(values, _1 > 1, us::into(&result), queue);
  };
  enqueue();
  queue.finish();
  while_held(enqueue);
  EXPECT_FLOAT_EQ(variance.read(), 3.5);
  EXPECT_TRUE(holds(counts, {3, 1}));
  EXPECT_EQ(result.read(), 3);
}

TEST_F(NoWaiting, AShortOutputIsFilledAndTheCountTells) {
  const std::size_t n = several_tiles(4);
  const us::vector<int> threes(n, 3);
  const guarded<int> room(n / 2, 1);
  const us::buffer memory = room.begin().get_buffer();
  // The output ends with this part of the buffer, so an overrun would meet the guard after it.
  const iterator first(memory.create_subbuffer(us::buffer::read_write, 0, (n / 2 + 1) * 4), 1);
  queue.finish();
  us::copy_if(threes, first, _1 == 3, us::into(&result));
  EXPECT_EQ(result.read(), static_cast<us::long_>(n));
  EXPECT_EQ(room.values(), ints(n / 2, 3));

  us::set_union(threes, y.begin(), y.end(), first, us::into(&result));
  EXPECT_EQ(result.read(), static_cast<us::long_>(n + 1));
  ints expected(n / 2, 3);
  expected[0] = 2;
  EXPECT_EQ(room.values(), expected);
}

TEST_F(NoWaiting, ABadTargetThrowsBeforeAnythingIsWritten) {
  const ints before(300, 3);
  x = before;
  const auto rejects = [&](const auto& target, const std::string& part) {
    return throws<us::invalid_argument>([&] { us::remove(x, 3, us::into(target)); }, {part});
  };
  us::scalar<uchar_> narrow;
  us::vector<us::long_> empty;
  us::scalar<us::long_> foreign(
      us::command_queue(us::context(queue.get_device()), queue.get_device()));
  EXPECT_TRUE(rejects(&narrow, "wider"));
  EXPECT_TRUE(rejects(empty.begin(), "too short"));
  EXPECT_TRUE(rejects(&foreign, "contexts"));
  EXPECT_TRUE(holds(x, before));
  using error = us::invalid_argument;
  EXPECT_TRUE(throws<error>([&] { us::count(x, 3, us::into(&narrow)); }, {"300", "wider"}));
  EXPECT_TRUE(throws<error>([&] { us::count(x == 3, us::into(&narrow)); }, {"300", "wider"}));
}

}  // namespace
