add_subdirectory(project)

find_package(GTest REQUIRED)

set(UPSWEEP_TEST_BATCH_SIZE 14 CACHE STRING
  "Test files compiled as one. 1 is slower from scratch, but faster after an edit to one file")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(upsweep_test_support OBJECT)
add_as_one(upsweep_test_support ${support})
target_include_directories(upsweep_test_support PUBLIC .)
target_link_libraries(upsweep_test_support PUBLIC upsweep::upsweep upsweep_warnings GTest::gtest)

set(UPSWEEP_TEST_FILES "algorithm/*;array/*;axis/*;container/*;core/*;functional/*;iterator/*;\
runtime/*;spec/*;stream/*" CACHE STRING "What upsweep-test is made of: patterns without .cpp")

# One executable, so that it can be carried to another machine and run there without CTest.
list(TRANSFORM UPSWEEP_TEST_FILES APPEND .cpp OUTPUT_VARIABLE patterns)
file(GLOB suites CONFIGURE_DEPENDS ${patterns})
add_executable(upsweep-test)
add_in_batches(upsweep-test ${UPSWEEP_TEST_BATCH_SIZE} ${suites})
target_link_libraries(upsweep-test PRIVATE upsweep_test_support)
target_precompile_headers(upsweep-test PRIVATE support/checks.hpp)

if(UPSWEEP_SANITIZE)
  # The leak check misreads the thread-local memory of loaded drivers, and crashes in some runs.
  set(sanitizer_settings ASAN_OPTIONS=intercept_tls_get_addr=0)
  # Other drivers leak when they are merely listed, in modules that no suppression can name.
  find_file(POCL_ICD pocl.icd PATHS /etc/OpenCL/vendors NO_DEFAULT_PATH)
  if(POCL_ICD)
    list(APPEND sanitizer_settings "OCL_ICD_VENDORS=${POCL_ICD}")
  endif()
endif()

set(UPSWEEP_RUNTIME_CACHES "${CMAKE_CURRENT_BINARY_DIR}/runtime-caches" CACHE PATH
  "Where the drivers keep the tests' kernels. Builds that share it compile each kernel once")

# Each CTest test is one process that runs whole suites, since they share kernels.
function(configure_test name labels)
  set(caches "${UPSWEEP_RUNTIME_CACHES}")
  set(environment "POCL_CACHE_DIR=${caches}" "MESA_SHADER_CACHE_DIR=${caches}"
    ${sanitizer_settings} ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS "${labels}" ENVIRONMENT "${environment}")
endfunction()

# add_suites(NAME LABELS FILTER [VARIABLE=value...])
function(add_suites name labels filter)
  add_test(NAME ${name} COMMAND upsweep-test "--gtest_filter=${filter}")
  configure_test(${name} "${labels}" ${ARGN})
endfunction()

set(map "MapElements/*:Fill.*:Iota.*:Transform.*:ForEach.*:LeftFold.*")
set(reduce "Reduce.*:ReduceStructs/*")
set(scan "Scan.*:ScanStructs/*:Carrying.*:Float*")
set(segmented "SegmentedScan.*:Operands.*")
set(searching "Count.*:Extrema.*:Find.*:Search.*:Compare.*:BinarySearch.*")
set(compacting "Compaction.*:ReduceByKey.*:RunLengthEncode.*:UniqueByKey.*:ShortOutputs.*")
set(merging "Merge.*:SetOperations.*:SegmentedReduce.*:TinyTiles.*")
set(moving "Rearrange.*:Replace.*:Gather.*:Scatter.*:Adjacent*:Permutations.*:Generate.*:Adaptors.*")
set(sorting "Sort.*:MergeSort.*")
set(sorting_by_closures "Sort.ProjectsOnly*:Sort.AClosure*")
set(segmented_sorting "SegmentedSort.*")
# Under the GPU policy, PoCL would take minutes to build all that these need.
set(sort_types "SortTypes.*:SortOrder.*:SerialRadix.*:Selection.*")
set(functions "Expression.*:Math.*:Members.*:Function.*:VectorForm.*")
set(arrays "Statements.*:Masks.*:Scalar.*:ArrayReductions.*")
set(processes "DeviceChoice.*:DiskCache.*:Exit.*")
set(axes "AxisFolds.*:TinyAxisTiles.*")
set(views "Layouts.*:Views.*:AxisSorts.*")
set(statistics "Histogram.*:Moments.*:Nonzero.*:NoWaiting.*")
set(numbers "Half.*:Complex.*:Philox.*:Distributions.*:Shuffle*:SourceText.*")
set(threads "Threads.*:Transfers.*:MemoryPool.*")
set(streaming "Stream*")
set(large "Large*")
set(limits "DeviceLimits.*:WithoutDouble.*:LongLoops.*:Accumulator.*:Async.*")

set(skeletons map reduce scan segmented searching compacting merging moving segmented_sorting)

foreach(group ${skeletons} sorting sort_types functions arrays axes views statistics
    numbers limits streaming)
  add_suites(cpu.${group} cpu "${${group}}")
  string(APPEND grouped "${${group}}:")
endforeach()
add_suites(cpu.processes cpu "${processes}")
add_suites(cpu.threads cpu "${threads}")
add_suites(cpu.large cpu "${large}")
add_suites(cpu.others cpu "-${grouped}${processes}:${threads}:${large}")

# Nearly all of a test's time goes to building kernels. The CPU policy's are built as users get
# them. PoCL builds the GPU policy's sooner if it does not vectorise across work-items.
set(gpu_policy UPSWEEP_POLICY=gpu POCL_WORK_GROUP_METHOD=loops)
# Sooner still if it unrolls no loops. PoCL 3.1 then missorts crowded radix buckets, so try a test
# that fails with `gpu_policy_rolled` with UPSWEEP_POLICY=gpu alone.
set(gpu_policy_rolled ${gpu_policy} "POCL_EXTRA_BUILD_FLAGS=-w -D_Pragma(x)=")

foreach(group ${skeletons} sorting_by_closures)
  add_suites(gpu-policy.${group} gpu-policy "${${group}}" ${gpu_policy_rolled})
endforeach()
# PoCL 3.1's plain loops make the radix sort of floats write out of bounds.
add_suites(gpu-policy.sorting gpu-policy "${sorting}-${sorting_by_closures}" UPSWEEP_POLICY=gpu)
add_suites(gpu-policy.selection gpu-policy
  "Selection.NthElement:Selection.PartialSort:Selection.AtEachSize:Selection.WithTheUsualTiles"
  ${gpu_policy_rolled})
string(JOIN ":" some_arrays Statements.AtEvery* Statements.Overlapping* Scalar.MayBeRead*
  ArrayReductions.InOnePass* ArrayReductions.IntoTargets)
add_suites(gpu-policy.arrays gpu-policy "${some_arrays}:ArrayReductions.Long*"
  ${gpu_policy_rolled})
add_suites(gpu-policy.axes gpu-policy "TinyAxisTiles.*:Views.Transpose*" ${gpu_policy_rolled})
add_suites(gpu-policy.statistics gpu-policy "Histogram.*:Moments.F*:ScratchAllocator.*"
  ${gpu_policy_rolled})
# This policy stages large copies, on any device.
add_suites(gpu-policy.transfers gpu-policy "Transfers.*:StreamPipeline.*"
  ${gpu_policy})

# The other skeletons use the same chain as these three, so a few of their types are enough.
string(JOIN ":" others TinyTiles.* Compaction.Partition* Compaction.RemoveIf
  ReduceByKey.SumsInts ReduceByKey.InPlace SegmentedReduce.SumsInts SegmentedReduce.KeepsOrder
  SegmentedReduce.WithBad* Scalar.MayBeRead* ArrayReductions.Long*)
set(two_pass UPSWEEP_CARRY=two-pass)
foreach(group reduce scan segmented others)
  add_suites(two-pass.cpu.${group} two-pass "${${group}}" UPSWEEP_POLICY=cpu ${two_pass})
  add_suites(two-pass.gpu.${group} two-pass "${${group}}" ${gpu_policy_rolled} ${two_pass})
endforeach()
add_suites(two-pass.cpu.axes two-pass TinyAxisTiles.*InOrder UPSWEEP_POLICY=cpu ${two_pass})
add_suites(two-pass.cpu.extrema two-pass Extrema.Ints UPSWEEP_POLICY=cpu ${two_pass})
add_suites(two-pass.gpu.extrema two-pass Extrema.Ints ${gpu_policy} ${two_pass})
add_suites(two-pass.gpu.sorting two-pass "Sort.Ints*:Sort.Pairs*" UPSWEEP_POLICY=gpu ${two_pass})

if(UPSWEEP_SANITIZE)
  foreach(shard 0 1)
    add_suites(sanitize.${shard} sanitize "-${large}" GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=${shard})
  endforeach()
  set_property(TEST gpu-policy.transfers APPEND PROPERTY LABELS sanitize)
endif()

find_program(OCLGRIND oclgrind)
function(add_oclgrind_test name filter options)
  add_test(NAME oclgrind.${name} COMMAND "${CMAKE_COMMAND}" "-DOCLGRIND=${OCLGRIND}"
    "-DOPTIONS=${options}" "-DPROGRAM=$<TARGET_FILE:upsweep-test>" "-DFILTER=${filter}"
    "-DLOG=${CMAKE_CURRENT_BINARY_DIR}/oclgrind.${name}.log"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/support/under_oclgrind.cmake")
  configure_test(oclgrind.${name} oclgrind UPSWEEP_DEVICE=oclgrind ${ARGN})
  if(NOT OCLGRIND OR UPSWEEP_SANITIZE)
    set_tests_properties(oclgrind.${name} PROPERTIES DISABLED TRUE)
  endif()
endfunction()

# Oclgrind cannot run the integers of 3, 6 or 16 bytes that LLVM makes of small or padded elements.
string(JOIN ":" simulated Transform.Unary Transform.IntoOneOf* Fill.* MapElements/4.* LeftFold.*
  Reduce.SumsInts Reduce.SumsFloats ReduceStructs/3.* Scan.InclusiveFloats Scan.ExclusiveInts
  ScanStructs/2.* SegmentedScan.InclusiveByKey SegmentedScan.ExclusiveFloats Operands.* Carrying.*
  TinyTiles.* Compaction.CopyIf Compaction.PartitionCopy Gather.* Scatter.*
  MergeSort.AroundEachTile SegmentedSort.ByKey Statements.Overlapping* Scalar.MayBeRead*
  ArrayReductions.InOnePass* TinyAxisTiles.* Views.Transform* Histogram.* Moments.F* Nonzero.At*
  StreamPipeline.Progress* NoWaiting.AShort* Philox.* Half.Every*)
string(JOIN ":" simulated_sorts Sort.IntsDescending Sort.Pairs MergeSort.ABroken*
  SegmentedSort.ABroken* SegmentedSort.BadOffsetsLoseNothing Selection.NthElement)

set(two_units "--compute-units 2")
add_oclgrind_test(cpu-policy "${simulated}" "${two_units}" UPSWEEP_POLICY=cpu)
add_oclgrind_test(gpu-policy "${simulated}" "${two_units}" UPSWEEP_POLICY=gpu)
set(small_device "--max-wgsize 64 --local-mem-size 2048")
add_oclgrind_test(small-device "${simulated}" "${small_device}" UPSWEEP_POLICY=gpu)
add_oclgrind_test(small-device.sorting "${simulated_sorts}" "${small_device}" UPSWEEP_POLICY=gpu)
add_oclgrind_test(cpu-policy.sorting "${simulated_sorts}:SerialRadix.*" "${two_units}"
  UPSWEEP_POLICY=cpu)
add_oclgrind_test(gpu-policy.sorting "${simulated_sorts}" "${two_units}" UPSWEEP_POLICY=gpu)

# The long tests start first, so that no core is idle at the end.
set_tests_properties(gpu-policy.sorting cpu.others cpu.axes PROPERTIES COST 100)
set_tests_properties(cpu.sort_types cpu.sorting cpu.functions cpu.arrays oclgrind.cpu-policy
  oclgrind.gpu-policy oclgrind.small-device oclgrind.cpu-policy.sorting oclgrind.gpu-policy.sorting
  PROPERTIES COST 50)

if(MPI_FOUND AND NOT UPSWEEP_SANITIZE)
  add_subdirectory(mpi)
endif()

add_test(NAME perf.report WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND "${PROJECT_SOURCE_DIR}/tool/python" -B -m unittest discover -s test/perf)
# 127: there is no Matplotlib.
set_tests_properties(perf.report PROPERTIES LABELS perf SKIP_RETURN_CODE 127)

foreach(folder doc faults fuzz install misuse stress)
  add_subdirectory(${folder} EXCLUDE_FROM_ALL)
endforeach()
