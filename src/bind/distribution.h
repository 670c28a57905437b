#pragma once

#include "bind/bind.h"
#include "numeric/distribution.h"

Distribution *distribution_check(lua_State *L, int index);
