#include "platform/posix/container.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first two numbers in a file. A missing file, "max" and -1 all mean that there is no limit. */
static double read_limit(const char *folder, const char *name, double *second) {
  char path[2 * PATH_MAX], text[64] = "", *rest = text;
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *file = fopen(path, "r");
  if (!file) return INFINITY;
  double first = fgets(text, sizeof text, file) ? strtod(text, &rest) : 0;
  fclose(file);
  if (first > 0 && second) *second = strtod(rest, NULL);
  return first > 0 ? first : INFINITY;
}

/* Under the names of both versions of control groups. */
static void add_limits(ContainerLimits *limits, const char *folder) {
  double period = read_limit(folder, "cpu.cfs_period_us", NULL);
  double quota =
      fmin(read_limit(folder, "cpu.max", &period), read_limit(folder, "cpu.cfs_quota_us", NULL));
  if (isfinite(quota)) limits->cores = fmin(limits->cores, quota / period);
  limits->bytes = fmin(limits->bytes, read_limit(folder, "memory.max", NULL));
  limits->bytes = fmin(limits->bytes, read_limit(folder, "memory.limit_in_bytes", NULL));
}

/* A line is "ID:CONTROLLERS:GROUP". Every group above it binds too, and inside a container only the
 * topmost may be there to see. */
static void add_groups(ContainerLimits *limits, const char *root, char *line) {
  strsep(&line, ":");
  const char *controllers = strsep(&line, ":");
  char *group = strsep(&line, "\n");
  if (!group || (*controllers && !strstr(controllers, "cpu") && !strstr(controllers, "memory")))
    return;
  for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
    char folder[PATH_MAX];
    *end = '\0';
    snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, group);
    add_limits(limits, folder);
  }
}

ContainerLimits container_limits(const char *root) {
  ContainerLimits limits = {INFINITY, INFINITY};
  char line[PATH_MAX];
  snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
  FILE *groups = fopen(line, "r");
  if (!groups) return limits;
  while (fgets(line, sizeof line, groups)) add_groups(&limits, root, line);
  fclose(groups);
  return limits;
}
