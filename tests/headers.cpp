// Gives CMake a target in which to compile the headers that every test reads.
