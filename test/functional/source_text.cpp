// Operators that arrive as text at run time, as from a library with a JIT of its own.
#include "support/evaluate.hpp"

namespace {

/// Every operator of this file has one name and one C++ type.
template <class Result = int>
us::function<Result(int, int)> jitted(const std::string& result, const std::string& more = "") {
  return us::make_function_from_source<Result(int, int)>(
      "op", "int op(int a, int b" + more + ") {\n  return " + result + ";\n}");
}

TEST(SourceText, TextsOfOneTypeAreToldApartByEachSkeleton) {
  const std::vector values{3, -7, 12, 5};
  const us::vector<int> x(values);
  us::vector<int> out(x.size());
  const auto check = [&](const char* text, const char* order, auto host, auto host_order) {
    us::transform(x.begin() + 1, x.end(), x.begin(), out.begin(), jitted(text));
    EXPECT_EQ(out[1], host(12, -7));
    us::inclusive_scan(x, out.begin(), jitted(text));
    EXPECT_TRUE(holds(out, running_totals<int>(values, host)));
    EXPECT_EQ(us::reduce(x, 3, jitted(text)), running_totals<int>(values, host).back());
    out = x;
    us::sort(out, jitted<bool>(order));
    std::vector sorted = values;
    std::sort(sorted.begin(), sorted.end(), host_order);
    EXPECT_TRUE(holds(out, sorted));
  };
  const auto both = [&] {
    check("max(a, b)", "a < b", std::ranges::max, std::less<>{});
    check("min(a, b)", "a > b", std::ranges::min, std::greater<>{});
  };
  both();
  const auto again = cost_of(both);
  EXPECT_EQ(again.source_builds + again.binary_loads, 0U);
}

TEST(SourceText, ValuesAreArgumentsWhoseTypesAreChosenAtRunTime) {
  const us::vector<int> x{1, 2, 3};
  const auto total = [&](const us::function<int(int, int)>& op) {
    return us::to_host(us::make_transform_iterator(x.begin(), op(_1, 100)),
                       us::make_transform_iterator(x.end(), op(_1, 100)));
  };
  const auto scaled = jitted("a * gain + b", ", float gain");
  EXPECT_EQ(total(scaled.with(2)), (std::vector{102, 104, 106}));
  EXPECT_EQ(total(scaled.with(1.5F)), (std::vector{101, 103, 104}));
  EXPECT_EQ(cost_of([&] { EXPECT_EQ(total(scaled.with(-1))[2], 97); }).source_builds, 0U);

  us::scalar<int> bias = 1;
  auto look = jitted("table[a] + vload_half(a, halves) + bias",
                     ", global const int* table, global const half* halves, int bias");
  {
    const us::vector<int> table{0, 0, 10, 20, 30};
    look = look.with(table.begin() + 1, us::vector<us::half>(4, 200.F)).with(bias);
  }
  bias = 5;
  EXPECT_EQ(total(look), (std::vector{215, 225, 235}));

  UPSWEEP_FUNCTION(int, fixed, (int a), { return a; });
  EXPECT_TRUE(throws<us::invalid_argument>([&] { return fixed.with(1); }, {"fixed", "captures"}));
}

TEST(SourceText, TextsInOneCallMayUseTheSameNames) {
  const auto text = [](const std::string& helper) {
    return "#ifndef GUARD\n#define GUARD\nint once(int x) { return x; }\n#endif\n"
           "int F(void) { return '(' + '\\''; }\n"
           "/* int helper() { */ static int helper (int x) // }\n{ return " +
           helper + "; }\nint op(int x) { return once(helper(x)); }";
  };
  const auto doubled = us::make_function_from_source<int(int)>("op", text("2 * x"));
  const auto next = us::make_function_from_source<int(int)>("op", text("x + 1"));
  const auto helper = us::make_function_from_source<int(int)>("helper", text("x + 1"));
  EXPECT_EQ(on_device(std::vector{5}, next(doubled(_1)) * 100 + doubled(helper(_1))),
            std::vector{1112});

  const auto right = jitted("a + b");
  EXPECT_TRUE(throws<us::build_error>(
      [&] { on_device(std::vector{1}, jitted("a + c")(_1, 1) + right(_1, 1)); },
      {"op:2: return a + c;"}));
}

TEST(SourceText, ItsTypesAndMacrosStayOutOfTheKernels) {
  const auto level = us::make_function_from_source<float(float)>("level", R"(
    #define n 2
    #define min(a, b) 1
    typedef struct { float real; } sample;
    typedef int real;
    float level(float x) { const sample s = {x}; return (real)s.real * n * min(0, 0); })");
  const us::vector<float> x{0.5, 1, 2, 5};
  const auto first = us::make_transform_iterator(x.begin(), level);
  EXPECT_FLOAT_EQ(us::mean(first, first + 4), 4);
  us::vector<int> counts(2);
  us::histogram(first, first + 4, 2, 0, 12, counts.begin());
  EXPECT_TRUE(holds(counts, {3, 1}));

  const auto macro = us::make_function_from_source<int(int)>(
      "twice", "#define factor 2\n#define twice(x) ((x) * factor)");
  EXPECT_EQ(on_device(std::vector{4}, macro), std::vector{8});
}

}  // namespace
