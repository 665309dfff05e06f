#include <exception>
#include <iostream>
#include <vector>

#include <upsweep/upsweep.hpp>

int main() try {
  upsweep::vector<int> values(std::vector{1, 2, 3, 4});
  upsweep::inclusive_scan(values, values.begin());
  return upsweep::to_host(values) == std::vector{1, 3, 6, 10} ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
