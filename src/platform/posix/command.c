#include <glib.h>

#include "platform/platform.h"

char *command_find(const char *name) {
  return g_find_program_in_path(name);
}

char *command_run(const char *const *words, bool *has_succeeded) {
  g_autofree char *output = NULL;
  g_autofree char *errors = NULL;
  g_autoptr(GError) failure = NULL;
  int status = 0;
  g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &errors, &status,
               &failure);
  *has_succeeded = !failure && status == 0;
  return failure ? g_strdup(failure->message) : g_strconcat(output, errors, NULL);
}
