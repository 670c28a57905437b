/* VECTORISED compiles a function for each width of vector register; the loader picks the widest.
 * Keep such a function static, behind a plain one: clang 14 cannot call it from another file. */
#pragma once

#include <stdint.h> /* for __GLIBC__ */

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(SANDBOX_PORTABLE)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif
