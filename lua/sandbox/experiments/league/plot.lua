-- The picture of a league's `run`: the standings, and beside them how often each option is picked.
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local plots = require "sandbox.experiments.plots"
local roster = require "sandbox.experiments.dominance.roster"

local MOST_OPTIONS = 40

---@param frame Frame
---@param rules league.Rules
---@return roster.Entrant[] entrants those that the frame has a standing for, the best first
local function entrants_of(frame, rules)
  local estimates, entrants = assert(frame:about().estimates), {}
  for _, label in ipairs(rules.labels) do
    local standing, pick =
      estimates[("%s.%s"):format(rules.metric, label)], estimates[("pick.%s"):format(label)]
    if standing and standing.mean then
      local fields = { label = label, even = rules.even, is_share = rules.is_share, picked = pick }
      fields.beats_all = pick and pick.low == 1
      entrants[#entrants + 1] = lists.merge(standing, fields)
    end
  end
  return roster.rank(entrants, rules.sign)
end

---@param estimates Estimate[]
---@param field string
---@return any[]
local function column(estimates, field)
  return lists.map(estimates, function(estimate) return estimate[field] or null end)
end

---@param entrants roster.Entrant[]
---@return string[]
local function names_of(entrants) return lists.map(lists.pluck(entrants, "label"), tostring) end

---@param entrants roster.Entrant[]
---@param rules league.Rules
---@return table
local function standings_panel(entrants, rules)
  local function is_too_strong(entrant) return entrant.is_too_strong == true end
  local layers = { { kind = "rule", x = rules.even, label = "even" } }
  for _, group in ipairs(lists.group(entrants, is_too_strong)) do
    local style = { y = names_of(group), colour = group[1].is_too_strong and "bad" or "main" }
    local bars = { kind = "bars", horizontal = true, x = column(group, "mean") }
    bars.low, bars.high, bars.label =
      column(group, "low"), column(group, "high"), lists.map(group, roster.figure)
    layers[#layers + 1] = lists.merge(style, bars)
  end
  local label = rules.metric .. " against all the others"
  return { x = { label = label, format = rules.is_share and "percent" or nil }, layers = layers }
end

---@param entrants roster.Entrant[]
---@return table
local function picks_panel(entrants)
  local picks = lists.pluck(entrants, "picked")
  local bars = { kind = "bars", horizontal = true, y = names_of(entrants), colour = "cool" }
  bars.x, bars.low, bars.high = column(picks, "mean"), column(picks, "low"), column(picks, "high")
  return {
    x = { label = "how often good players pick it", format = "percent", min = 0 },
    layers = { bars },
  }
end

---@param frame Frame
---@param options { title: string?, metric: string? }
---@param rules league.Rules
---@return Picture
return function(frame, options, rules)
  local all = entrants_of(frame, rules)
  if #all < 2 or options.metric then return plots.run(frame, options) end
  local function distance(entrant) return math.abs(entrant.mean - rules.even) end
  local entrants, remark =
    common.choose_drawn(all, MOST_OPTIONS, "options", distance, "the least even")
  local panels = { standings_panel(entrants, rules) }
  if #lists.pluck(entrants, "picked") == #entrants then panels[2] = picks_panel(entrants) end
  for _, panel in ipairs(panels) do
    panel.y, panel.height = { names = names_of(entrants) }, 30 + 26 * #entrants
  end
  local description = { title = roster.headline(all), panels = panels, columns = #panels }
  return common.draw(frame, options, description, remark)
end
