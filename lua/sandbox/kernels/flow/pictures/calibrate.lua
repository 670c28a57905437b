-- A calibration: the pass rates achieved against their targets, and the curve that gives them.
local kit = require "sandbox.kit"

local lists, plots = kit.lists, kit.plots

---@param model FlowModel
---@param frame Frame
---@param options { title: string? }
---@return Picture
return function(model, frame, options)
  frame = frame:sort "index"
  local x, summary = frame:column "index", frame.summary
  local function line(column, style)
    return lists.merge({ kind = "line", x = x, y = frame:column(column) }, style)
  end
  local finding = summary.maxAbsErrorPermille == 0 and "Every level meets its target pass rate"
    or ("Every level is within %d‰ of its target pass rate"):format(summary.maxAbsErrorPermille)
  local jitter = summary.seed and ("jitter ±%d, seed %d"):format(summary.jitter, summary.seed)
    or "no jitter"
  return plots.draw(frame, options, {
    title = finding,
    subtitle = ("The calibrated table, played forward (%s). The mean error is %.1f‰."):format(
      jitter,
      summary.meanAbsErrorPermille
    ),
    x = { label = "level", names = model:labels() },
    panels = {
      {
        y = "first-try pass rate (‰)",
        layers = {
          line("targetPermille", { name = "target", colour = "muted" }),
          line(
            "achievedPermille",
            { kind = "points", name = "achieved", colour = "good", marker = "diamond" }
          ),
        },
      },
      {
        y = "difficulty",
        layers = {
          line("difficulty", { name = "difficulty", colour = "ink", marker = "circle" }),
          line("ability", { name = "ability", colour = "main", dashed = true }),
        },
      },
    },
  })
end
