/* Marks where the static variables that a worker gets end. */
#include "platform/windows/shared.h"

char last_data = 1, last_bss;
