/* How a story format's binding hands its machine to the story analyses. */
#pragma once

#include "bind/kernel.h"
#include "kernel/story/machine.h"

/* Pushes a machine. Set its `self` as soon as that is allocated: Lua then releases it. Its one user
 * value keeps whatever it needs from Lua. Inside kernel_call, the machine is the field `machine` of
 * the table at index 2. */
StoryMachine *story_machine_push(lua_State *L, const StoryRules *rules);

/* The machine at `index`. Unless `rules` is NULL, it must be one that follows them. */
StoryMachine *story_machine_check(lua_State *L, int index, const StoryRules *rules);

/* Runs `task` as a kernel would be run, so that it may use kernel_call: at the working point in the
 * column at `point`, with the user value of the story kernel at `kernel`. The batch has one case
 * and no metrics. Raises the message of a task that fails, and pushes that of one that needs
 * sampling. */
BatchStatus story_perform(lua_State *L, int kernel, int point, KernelRun *task, void *data);
