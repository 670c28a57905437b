/* Arithmetic, on which ink's two runtimes differ.
 *
 * inkjs has one kind of number, a 64-bit float, and treats it as whole whenever it happens to be.
 * inkle's C# runtime has 32-bit integers, which truncate and wrap, and 32-bit floats, which stay
 * floats. Under inkjs a number also remembers the float that C# would hold in its place, so that a
 * play can tell where the two first disagree. */
#pragma once

#include "kernel/story/ink/runner.h"

/* An int if it is whole, else a float. */
InkValue ink_number(double number);

/* An operator on numbers or truth values; one that takes a single value takes `left`. Where the
 * runtimes disagree by more than rounding, it logs the runner's mark `difference`. */
InkValue ink_calculate(InkRunner *runner, InkOp op, InkValue left, InkValue right);

InkValue ink_number_text(InkRunner *runner, InkValue value);
