/* VECTORISED(name, (parameters), (arguments)) { ... } defines a function that returns nothing. It
 * is compiled for each width of vector register, and a call takes the widest that the processor
 * has. `static` may stand before it. The compiler's own target_clones works only with glibc's
 * loader. */
#pragma once

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are lists in parentheses. */
#if defined(__x86_64__) && !defined(SANDBOX_PORTABLE)
#define VECTORISED(name, parameters, arguments)                                                    \
  void name parameters;                                                                            \
  static inline __attribute__((always_inline)) void name##_body parameters;                        \
  VECTOR_VERSION(name, avx512f, parameters, arguments)                                             \
  VECTOR_VERSION(name, avx2, parameters, arguments)                                                \
  VECTOR_VERSION(name, sse2, parameters, arguments)                                                \
  void name parameters {                                                                           \
    if (__builtin_cpu_supports("avx512f"))                                                         \
      name##_avx512f arguments;                                                                    \
    else if (__builtin_cpu_supports("avx2"))                                                       \
      name##_avx2 arguments;                                                                       \
    else                                                                                           \
      name##_sse2 arguments;                                                                       \
  }                                                                                                \
  static inline void name##_body parameters

#define VECTOR_VERSION(name, set, parameters, arguments)                                           \
  static __attribute__((target(#set), noinline)) void name##_##set parameters {                    \
    name##_body arguments;                                                                         \
  }
#else
#define VECTORISED(name, parameters, arguments) void name parameters
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
