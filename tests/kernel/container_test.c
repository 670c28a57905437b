#include <check.h>
#include <glib.h>
#include <math.h>

#include "platform/posix/container.h"

/* The limits in a made-up system, whose files are given as a path and then its text. */
static ContainerLimits limits_among(const char *const *files) {
  g_autofree char *root = g_dir_make_tmp(NULL, NULL);
  for (; *files; files += 2) {
    g_autofree char *path = g_build_filename(root, files[0], NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    ck_assert(g_file_set_contents(path, files[1], -1, NULL));
  }
  ContainerLimits limits = container_limits(root);
  g_spawn_sync(NULL, (char *[]){"rm", "-r", root, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
               NULL, NULL, NULL, NULL);
  return limits;
}

START_TEST(the_tightest_group_above_binds) {
  ContainerLimits limits =
      limits_among((const char *[]){"proc/self/cgroup", "0::/a/b\n",              //
                                    "sys/fs/cgroup/a/cpu.max", "150000 100000\n", //
                                    "sys/fs/cgroup/a/memory.max", "9000\n",       //
                                    "sys/fs/cgroup/a/b/cpu.max", "max 100000\n",  //
                                    "sys/fs/cgroup/a/b/memory.max", "5000\n",     //
                                    "sys/fs/cgroup/a/other/memory.max", "10\n", NULL});
  ck_assert_double_eq(limits.cores, 1.5);
  ck_assert_double_eq(limits.bytes, 5000);
}

START_TEST(a_container_of_the_first_version_shows_only_its_top) {
  ContainerLimits limits = limits_among((const char *[]){
      "proc/self/cgroup", "5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n1:name=systemd:/\n", //
      "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n",                              //
      "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000\n",                              //
      "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n", NULL});
  ck_assert_double_eq(limits.cores, 4);
  ck_assert_double_eq(limits.bytes, 7000);
}

START_TEST(no_limit_is_infinite) {
  ContainerLimits limits =
      limits_among((const char *[]){"proc/self/cgroup", "0::/\n4:cpu:/\n", //
                                    "sys/fs/cgroup/memory.max", "max\n",   //
                                    "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n", NULL});
  ck_assert(isinf(limits.cores) && isinf(limits.bytes));
}

void container_tests(TCase *tests) {
  tcase_add_test(tests, the_tightest_group_above_binds);
  tcase_add_test(tests, a_container_of_the_first_version_shows_only_its_top);
  tcase_add_test(tests, no_limit_is_infinite);
}
