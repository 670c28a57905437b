/* Runs every suite. NAME_test.c defines NAME_tests, which adds its tests to the case given. */
#include <check.h>
#include <stdlib.h>

#define SUITE(name) void name##_tests(TCase *tests);
#include "suites.inc"
#undef SUITE

static void add_suite(SRunner *runner, const char *name, void (*add_tests)(TCase *)) {
  Suite *suite = suite_create(name);
  TCase *tests = tcase_create(name);
  tcase_set_timeout(tests, 60); /* a guard against hangs, not a measure of speed */
  add_tests(tests);
  suite_add_tcase(suite, tests);
  srunner_add_suite(runner, suite);
}

int main(void) {
  SRunner *runner = srunner_create(NULL);
#define SUITE(name) add_suite(runner, #name, name##_tests);
#include "suites.inc"
  srunner_run_all(runner, CK_NORMAL);
  int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
  srunner_free(runner);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
