// The program that compile_time.sh compiles, against either library.

#ifdef WITH_BOOST_COMPUTE
#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute.hpp>
namespace compute = boost::compute;
namespace placeholders = compute::lambda;
#else
#include <upsweep/upsweep.hpp>
namespace compute = upsweep;
namespace placeholders = compute::placeholders;
#endif

#include <exception>
#include <vector>

int main() try {
  const std::vector<float> host{1, 2, 3, 4};
  compute::vector<float> x(host.begin(), host.end());
  compute::transform(x.begin(), x.end(), x.begin(), placeholders::_1 * 2.F + 1.F);
  compute::inclusive_scan(x.begin(), x.end(), x.begin());
  float total = 0;
  compute::reduce(x.begin(), x.end(), &total);
  return total == 50 ? 0 : 1;
} catch (const std::exception&) {
  return 1;
}
