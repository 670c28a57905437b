/* Marks where the static variables that a worker gets begin. */
#include "platform/windows/shared.h"

char first_data = 1, first_bss;
