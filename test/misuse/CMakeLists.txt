# Mistakes that must fail to compile, with a message that says what to do.

set(compile COMMAND_EXPAND_LISTS COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20
  "-I$<JOIN:$<TARGET_PROPERTY:upsweep-test,INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
set(parsed_once "${CMAKE_CURRENT_BINARY_DIR}/library.hpp")

# Passes if the compiler rejects the mistake with `message`.
function(add_misuse_test mistake message)
  string(TOLOWER "misuse.${mistake}" name)
  add_test(NAME ${name} ${compile} -fsyntax-only -D${mistake} -include "${parsed_once}"
    "${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp")
  set_tests_properties(${name} PROPERTIES LABELS misuse FIXTURES_REQUIRED parsed
    PASS_REGULAR_EXPRESSION "error: [^\n]*upsweep: [^\n]*${message}")
endfunction()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  file(WRITE "${parsed_once}" "#include <complex>\n#include <upsweep/upsweep.hpp>\n")
  add_test(NAME misuse.parse ${compile} -x c++-header "${parsed_once}" -o "${parsed_once}.gch")
  set_tests_properties(misuse.parse PROPERTIES LABELS misuse FIXTURES_SETUP parsed)
  add_misuse_test(BRANCHING_LAMBDA "upsweep::select")
  add_misuse_test(IF_IN_LAMBDA "upsweep::select")
  add_misuse_test(UNADAPTED_STRUCT "UPSWEEP_ADAPT_STRUCT")
  add_misuse_test(NON_GENERIC_LAMBDA "`auto` parameters")
  add_misuse_test(HOST_GENERATOR "fill")
  add_misuse_test(KEY_AS_COMPARATOR "two elements")
  add_misuse_test(SORT_WITHOUT_ORDER "no order")
  add_misuse_test(ORDER_OF_COMPLEX "no order")
  add_misuse_test(BRANCH_ON_MASK "upsweep::any")
  add_misuse_test(ARRAY_IN_FUNCTION "UPSWEEP_CLOSURE")
  add_misuse_test(ARRAY_INTO_SCALAR "Reduce the array")
  add_misuse_test(FLAG_AND_MASK "flag & ")
  add_misuse_test(MOVE_ONTO_SLICE "swap without")
  add_misuse_test(CONST_HOST_OUTPUT "is const")
  add_misuse_test(LOSSY_MERGE "transform_iterator")
endif()
