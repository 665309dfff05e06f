// Checks for programs that must build without a test framework.
#pragma once

#include <stdexcept>

#define EXPECT(...) ((__VA_ARGS__) ? void() : throw std::logic_error("false: " #__VA_ARGS__))
