/* The limits that control groups, and so containers, put on this process. */
#pragma once

typedef struct {
  double cores, bytes; /* infinite where there is no limit */
} ContainerLimits;

/* `root` goes before /proc and /sys: "" but in a test. */
ContainerLimits container_limits(const char *root);
