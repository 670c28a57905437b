/* Emscripten keeps a POSIX file system in memory. */
#include "../posix/files.c"
