// The library's version. CMakeLists.txt reads it from here.
#pragma once

#define UPSWEEP_VERSION_MAJOR 0
#define UPSWEEP_VERSION_MINOR 1
#define UPSWEEP_VERSION_PATCH 0

/// For comparisons in `#if`: 10203 is version 1.2.3.
#define UPSWEEP_VERSION \
  (UPSWEEP_VERSION_MAJOR * 10000 + UPSWEEP_VERSION_MINOR * 100 + UPSWEEP_VERSION_PATCH)
