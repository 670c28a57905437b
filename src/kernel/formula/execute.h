/* Runs a calculator's instructions. */
#pragma once

#include "kernel/formula/calculator.h"

void formula_execute(Calculator *calculator, Stretch stretch);
