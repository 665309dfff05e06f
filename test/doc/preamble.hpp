// All that a sample may take for granted.
#pragma once

#include <gtest/gtest.h>

#include <upsweep/upsweep.hpp>

#include "results.hpp"

namespace us = upsweep;
