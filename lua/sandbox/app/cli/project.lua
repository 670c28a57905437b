-- `--init`: a folder to start from, with the examples and what an editor needs for completion.
local file = require "sandbox.native.file"
local json = require "sandbox.base.json"
local output = require "sandbox.run.output"
local paths = require "sandbox.base.paths"
local process = require "sandbox.native.process"
local text = require "sandbox.base.text"

-- The library's own source carries its annotations. Each version has its own folder.
local LIBRARY = ".sandbox/" .. process.version

---@return table<string, string>
local function project_files()
  local files = {
    [".luarc.json"] = json.encode {
      ["runtime.version"] = "Lua 5.4",
      ["workspace.library"] = { LIBRARY .. "/lua" },
      ["workspace.ignoreDir"] = { ".sandbox", "out" },
      ["workspace.checkThirdParty"] = false,
    } .. "\n",
  }
  for path, content in pairs(process.embedded()) do
    files[path:find "^lua/" and LIBRARY .. "/" .. path or path] = content
  end
  return files
end

---@param folder string
return function(folder)
  local written, kept = 0, {}
  for path, content in pairs(project_files()) do
    local target, is_visible = paths.join(folder, path), not path:find "^%.sandbox/"
    if not file.stamp(target) then
      output.replace(target, content)
      written = written + (is_visible and 1 or 0)
    elseif is_visible then
      kept[#kept + 1] = path
    end
  end
  print(("wrote %s in %s"):format(text.count(written, "file"), folder))
  if #kept > 0 then print("left as they were: " .. text.list(kept, 4)) end
  print(("next: cd %s && sandbox scripts/flow_bench.lua"):format(text.shell_word(folder)))
end
