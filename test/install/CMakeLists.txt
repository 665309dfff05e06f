# The ways to get the library into a program.
