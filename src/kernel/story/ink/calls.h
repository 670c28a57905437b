/* The call stack: functions, tunnels and threads, and the variables that they see. */
#pragma once

#include "kernel/story/ink/runner.h"

/* The cell of the innermost function or tunnel of the current thread, or NULL. */
InkCell *ink_frame(InkRunner *runner);

/* Starts a function or a tunnel that will come back to the current address. */
void ink_push_frame(InkRunner *runner, InkCellKind kind);

/* Goes back to the caller if the innermost frame is of this kind, and says whether it was. */
bool ink_pop_frame(InkRunner *runner, InkCellKind kind);

/* Notes that the innermost function has words, and so have the functions that called it. */
void ink_functions_have_spoken(InkRunner *runner);

void ink_push_thread(InkRunner *runner, uint32_t resume_address);

/* Goes back to the parent thread, and says whether there was one. */
bool ink_pop_thread(InkRunner *runner);

/* Sets `thread_start` from the cells. */
void ink_find_thread(InkRunner *runner);

void ink_set_global(InkRunner *runner, uint32_t global, InkValue value);

/* A temporary that holds a reference stands for what that refers to, in all but ink_new_temp. */
void ink_new_temp(InkRunner *runner, uint32_t name, InkValue value);
InkValue ink_get_temp(InkRunner *runner, uint32_t name);
void ink_set_temp(InkRunner *runner, uint32_t name, InkValue value);
InkValue ink_refer_temp(InkRunner *runner, uint32_t name);
