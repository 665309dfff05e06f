# The differential fuzzer.
