-- Adds a suggestion to Lua's own complaint about a name that is nil.
local docs = require "sandbox.app.help.docs"
local lists = require "sandbox.base.lists"
local members = require "sandbox.app.help.members"
local text = require "sandbox.base.text"

---@param message string
---@return string
return function(message)
  return (
    message:gsub("a nil value %((%a+) '([%w_]+)'%)", function(kind, name)
      local known = kind == "global" and members.fields(_G) or lists.pluck(docs.all(), "name")
      local nearest = kind ~= "local" and kind ~= "upvalue" and text.nearest(name, known)
      if nearest == name and kind == "method" then
        return ("a nil value (method '%s'); this value has none: see help \"%s\""):format(
          name,
          name
        )
      end
      if not nearest or nearest == name then return nil end
      return ("a nil value (%s '%s'); did you mean \"%s\"?"):format(kind, name, nearest)
    end)
  )
end
