-- One sampled play, with all that happened in it.
local kit = require "sandbox.kit"
local learner = require "sandbox.kernels.game.learner"

---@class game.Step
---@field state table as it was before the step
---@field taken game.Option[]

---What search made of a choice.
---@class game.Thought
---@field options any[]
---@field values table<integer, number> the mean payoff of each one's playouts
---@field pick integer

---@class game.Record
---@field steps game.Step[]
---@field thought game.Thought? the first
---@field result Frame the play's metrics, as `sample` gives them

---@param model Model
---@param options Options for `sample`
---@param is_enough? fun(record: game.Record): any asked before each step
---@return game.Record
return function(model, options, is_enough)
  local record = { steps = {} }
  local function observer(session)
    local hooks = {}
    function hooks.on_start()
      record.steps, record.thought = {}, nil
    end
    function hooks.on_step(state)
      if is_enough and is_enough(record) then return true end
      table.insert(record.steps, { state = state, taken = {} })
    end
    function hooks.on_add(counter)
      local option = session.option_at[counter - 1]
      if option then table.insert(record.steps[#record.steps].taken, option) end
    end
    function hooks.on_search(offered, values, pick)
      record.thought = record.thought or { options = offered, values = values, pick = pick }
    end
    return hooks
  end
  local observed = learner.variant(model, { is_watched = true, observer = observer })
  record.result = kit.sample(observed, kit.lists.merge(options, { trials = 1 }))
  return record
end
