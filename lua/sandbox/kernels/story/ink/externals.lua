-- What stands in for each EXTERNAL function: the designer's, the ink's fallback, or nothing.
local kit = require "sandbox.kit"
local values = require "sandbox.kernels.story.ink.values"

local fail, lists, log, text = kit.fail, kit.lists, kit.log, kit.text

local externals = {}

---@param at ink.Cursor
---@param name string
---@param count integer of its arguments
function externals.emit(at, name, count)
  local builder, node = at.builder, at.node
  local given, fallback = builder.options.externals[name], builder.tree.root.named[name]
  builder.is_external[name] = true
  if type(given) == "function" then
    return builder:emit(node, "external", builder:intern("externals", name, given), count)
  end
  if fallback and not given then return builder:emit(node, "call", builder:place(fallback)) end
  for _ = 1, count do
    builder:emit(node, "pop")
  end
  if given then return values.emit_pick(builder, node, given) end
  if node.items[at.position + 1] ~= "pop" then builder.is_missing[name] = true end
  builder:emit(node, "push", builder:constant("void", 0))
end

---A misspelt name would otherwise leave the story on its fallback without a word.
---@param built ink.Builder
function externals.check(built)
  local called, missing = lists.keys(built.is_external), lists.keys(built.is_missing)
  for name, given in pairs(built.options.externals) do
    local complain = type(given) == "function" and log.warn or fail.call
    if not built.is_external[name] then
      complain("externals.%s: the story never calls it%s", name, text.suggest(name, called))
    end
  end
  if not missing[1] then return end
  local message = "nothing stands in for EXTERNAL %s; add `=== function %s` to the ink, or "
    .. 'give the values that the game returns, as in --externals "%s=0,5"'
  local first = missing[1]
  fail.input(built.tree.name, message, text.list(missing, #missing, "and"), first, first)
end

return externals
