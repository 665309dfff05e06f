// What every case may use.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <random>
#include <string>
#include <upsweep/upsweep.hpp>

namespace us = upsweep;
using namespace us::placeholders;

struct star {
  float mass, age;
};
UPSWEEP_ADAPT_STRUCT(star, star, (mass, age))
