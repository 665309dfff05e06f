# cmake -DOCLGRIND=… -DOPTIONS=… -DPROGRAM=… -DFILTER=… -DLOG=… -P under_oclgrind.cmake
# Oclgrind exits with 0 after it has found errors, so its log decides.
separate_arguments(OPTIONS)
file(REMOVE "${LOG}")
execute_process(
  COMMAND "${OCLGRIND}" --data-races --num-threads 1 --max-errors 10 --log "${LOG}"
    --build-options -w ${OPTIONS} "${PROGRAM}" "--gtest_filter=${FILTER}"
  RESULT_VARIABLE result)
file(READ "${LOG}" errors)
if(NOT result EQUAL 0 OR NOT errors STREQUAL "")
  message(FATAL_ERROR "Exit status: ${result}. Oclgrind's log:\n${errors}")
endif()
