---@meta sandbox.native.dodge
-- src/bind/kernels/dodge.c

---A moment and a place, and the hazard that has a part in it.
---@class dodge.Event
---@field tick integer
---@field x number
---@field y number
---@field entry integer? the hazard's place in the file's list
---@field seen_tick integer? when it shows
---@field first_tick integer? when it starts to hurt
---@field end_tick integer? when it is gone
---@field width number? of a tight gap
---@field path_x Column? the widest route through it
---@field path_y Column?
---@field travel_ticks integer? of a short warning
---@field missing_ticks integer? likewise
---@field is_death boolean? of a hit
---@field trial integer? likewise

---A row for each step. `x` and `y` are where the player has moved to, before any knockback.
---@class dodge.Replay
---@field hits integer
---@field tick Column
---@field x Column
---@field y Column
---@field dash Column the direction of a dash that begins, from 1, or else 0
---@field hit Column 0 or 1

---@class dodge.Search
---@field hits integer the fewest, as the search counted them
---@field replay dodge.Replay its route
---@field forced dodge.Event[] for each hit, the last moment to which it can be put off
---@field gaps dodge.Event[]? in a survey
---@field safe Column? in a survey: the share of the arena, by tick
---@field reachable Column? likewise

---@class dodge.Rules
---@field spacing number of the grid
---@field steps integer in the level
---@field grace_ticks integer
---@field reaction_ticks integer at the playback speed
---@field has_dash boolean
---@field dashes_chain boolean

---@class native.dodge
---@field [string] string[] the names of its slots
local dodge = {}

---@param given { checkpoints: integer, entries: integer, seconds: integer, watch: function? }
---`seconds` is the length of the metrics that go by second; `watch` is called with each hit
---@return Kernel
function dodge.kernel(given) end

---@param kernel Kernel
---@param point Column
---@return dodge.Rules
function dodge.rules(kernel, point) end

---Heads for each place in turn, a step for each, and then stands still.
---@param kernel Kernel
---@param point Column
---@param x Column
---@param y Column
---@param dash Column
---@return dodge.Replay
function dodge.replay(kernel, point, x, y, dash) end

---@param kernel Kernel
---@param point Column
---@param may_dash boolean
---@param is_survey? boolean on foot: also find the tight gaps, and measure the safe space
---@return dodge.Search
function dodge.search(kernel, point, may_dash, is_survey) end

---The worst of each entry that has one.
---@param kernel Kernel
---@param point Column
---@return dodge.Event[]
function dodge.short_warnings(kernel, point) end

---The centre of each hazard that shows as `tick` begins.
---@param kernel Kernel
---@param point Column
---@param tick integer
---@return dodge.Event[]
function dodge.visible_hazards(kernel, point, tick) end

return dodge
