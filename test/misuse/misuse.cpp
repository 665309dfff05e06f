// Mistakes that must fail to compile with a helpful message. A macro picks one.
#include <complex>
#include <upsweep/upsweep.hpp>

struct unadapted {
  int x;
};

void misuse(upsweep::vector<int>& x) {
#if defined(BRANCHING_LAMBDA)
  upsweep::transform(x, x.begin(), [](auto v) { return v > 0 ? v : v; });
#elif defined(IF_IN_LAMBDA)
  upsweep::transform(x, x.begin(), [](auto v) {
    if (v > 0) return v + 1;
    return v + 2;
  });
#elif defined(UNADAPTED_STRUCT)
  const upsweep::vector<unadapted> records(x.size());
#elif defined(NON_GENERIC_LAMBDA)
  upsweep::transform(x, x.begin(), [](int v) { return v + 1; });
#elif defined(HOST_GENERATOR)
  upsweep::generate(x, [] { return 4; });
#elif defined(KEY_AS_COMPARATOR)
  upsweep::sort(x, upsweep::_1 % 10);
#elif defined(SORT_WITHOUT_ORDER)
  upsweep::vector<upsweep::int2_> points(x.size());
  upsweep::sort(points);
#elif defined(BRANCH_ON_MASK)
  if (x > 0) x.clear();
#elif defined(ARRAY_IN_FUNCTION)
  upsweep::transform(x, x.begin(), upsweep::_1 + x);
#elif defined(ARRAY_INTO_SCALAR)
  upsweep::scalar<int>() = x + 1;
#elif defined(FLAG_AND_MASK)
  x = x.empty() && x == x;
#elif defined(MOVE_ONTO_SLICE)
  auto front = upsweep::slice(x, 0, 1), back = upsweep::slice(x, 1, 2);
  std::swap(front, back);
#elif defined(ORDER_OF_COMPLEX)
  upsweep::max_element(upsweep::vector<std::complex<float>>(x.size()));
#elif defined(CONST_HOST_OUTPUT)
  const std::vector<int> values(x.size());
  upsweep::inclusive_scan(values, values.begin());
#elif defined(LOSSY_MERGE)
  const upsweep::vector<float> y(x.size());
  upsweep::merge(x, y.begin(), y.end(), upsweep::discard_iterator());
#endif
}
