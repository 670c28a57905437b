-- The order of the folders, as docs/architecture.md gives it: each uses only those before it.
local file = require "sandbox.native.file"
local lists = require "sandbox.base.lists"
local support = require "tests.support"

local function words(text)
  local places, count = {}, 0
  for word in text:gmatch "%S+" do
    count = count + 1
    places[word] = count
  end
  return places
end

local C_ORDER = words "base numeric count kernel platform draw bind host"
local LUA_ORDER =
  words "base run frame picture input model engine experiments kit kernels review init app"
local ISO_HEADERS = words [[assert.h ctype.h errno.h float.h inttypes.h limits.h math.h setjmp.h
  signal.h stdalign.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h]]
local BINDINGS_LIBRARIES = words "lua.h lauxlib.h lualib.h csv.h zip.h expat.h"

---The kernel that a path or a module belongs to, if any.
local function kernel_of(name) return name:match "[./]kernels?[./](%a+)[./]" end

---@param path string such as "src/bind/file.c"
---@param header string as written, with its quotes or brackets
---@return string? fault
local function judge_include(path, header)
  local folder, back_end = path:match "^src/(%a+)/", path:match "^src/(%a+/%a+)/"
  local has_back_ends = folder == "platform" or folder == "draw"
  local name = header:sub(2, -2)
  if header:find "^<" then
    if ISO_HEADERS[name] or has_back_ends and back_end and not back_end:find "/bare$" then
      return
    end
    if BINDINGS_LIBRARIES[name] and C_ORDER[folder] >= C_ORDER.bind then return end
    return "a system header outside the back ends"
  end
  if name == "modules.inc" then return end
  local used, owner = name:match "^(%a+)/", name:match "^(%a+/%a+)/"
  if not C_ORDER[used] or C_ORDER[used] > C_ORDER[folder] then return "against the order" end
  if (used == "platform" or used == "draw") and owner and owner ~= back_end then
    return "a back end's own header"
  end
  if folder == "kernel" and used == "kernel" and owner and owner ~= back_end then
    return "another kernel"
  end
end

---The kernel that a native module is for, going by the headers that its file includes, or its name.
local function kernel_behind(native)
  local source = file.read(("src/bind/kernels/%s.c"):format(native), 1 << 24)
  return source and (source:match '#include "kernel/(%a+)/' or native)
end

---@param path string such as "lua/sandbox/run/log.lua"
---@param module string
---@return string? fault
local function judge_require(path, module)
  local folder, kernel = path:match "^lua/sandbox/(%a+)", kernel_of(path)
  local native = module:match "^sandbox%.native%.(.*)"
  local owner = native and kernel_behind(native) or kernel_of(module .. ".")
  if kernel then
    if module == "sandbox.kit" or owner == kernel then return end
    return owner and "another kernel" or "a kernel may use only the kit and what is its own"
  end
  if native then return owner and "a kernel's own C module" or nil end
  if module == "cjson" then return end
  local used = module == "sandbox" and "init" or module:match "^sandbox%.(%a+)"
  if not LUA_ORDER[used] or LUA_ORDER[used] > LUA_ORDER[folder] then return "against the order" end
end

---A name that is put together counts by its fixed start, and one with no such start is a fault.
local function required_by(source)
  local code, modules = ("\n" .. source):gsub("\n%s*%-%-[^\n]*", ""), {}
  for before, rest in code:gmatch "([^\n]-)%f[%w_.]require%f[^%w_]([^\n]-[\"'\n][%w_.]*)" do
    local is_in_text = select(2, before:gsub("['`]", "")) % 2 == 1
    if not is_in_text then modules[#modules + 1] = rest:match "^[ (]*[\"'](.*)" or "?" end
  end
  return modules
end

local function included_by(source)
  local headers = {}
  for header in source:gmatch '#%s*include%s*([<"][^>"]*[>"])' do
    headers[#headers + 1] = header
  end
  return headers
end

local function files_under(folder)
  local found = {}
  for _, name in ipairs(file.list(folder)) do
    lists.append(found, name:find "/$" and files_under(folder .. name) or { folder .. name })
  end
  return found
end

local function faults(paths, uses_of, judge)
  local found = {}
  for _, path in ipairs(paths) do
    for _, used in ipairs(uses_of(support.read(path))) do
      local fault = judge(path, used)
      found[#found + 1] = fault and ("%s uses %s: %s"):format(path, used, fault)
    end
  end
  return table.concat(found, "\n")
end

describe("the layout", function()
  it("holds for every #include", function()
    local paths = lists.filter(files_under "src/", function(path) return path:find "%.[ch]$" end)
    assert.is_true(#paths > 100)
    assert.equal("", faults(paths, included_by, judge_include))
  end)

  it("holds for every require", function()
    local function is_code(path) return not path:find "^lua/sandbox/types/" end
    local paths = lists.filter(files_under "lua/sandbox/", is_code)
    assert.is_true(#paths > 100)
    assert.equal("", faults(paths, required_by, judge_require))
  end)

  it("keeps the kernels' memory under the cap", function()
    for _, folder in ipairs { "numeric", "count", "kernel", "bind/kernels" } do
      for _, path in ipairs(files_under("src/" .. folder .. "/")) do
        local source = support.read(path)
        for name in pairs(words "malloc calloc realloc free") do
          assert.is_nil(source:find("%f[%w_]" .. name .. "%("), path .. " calls " .. name)
        end
      end
    end
  end)

  it("sees a require wherever it stands", function()
    local source = [[
      local a = require "a.b"
      -- require "not.this"
      local function late() return require("c").d, require 'e' end
      return require("f." .. name), require(name)
    ]]
    assert.same({ "a.b", "c", "e", "f.", "?" }, required_by(source))
  end)

  it("refuses each kind of fault", function()
    for path, header in pairs {
      ["src/numeric/a.c"] = '"kernel/batch.h"',
      ["src/kernel/flow/a.c"] = '"kernel/cards/cards.h"',
      ["src/kernel/batch.c"] = '"kernel/cards/cards.h"',
      ["src/kernel/cards/a.c"] = "<lua.h>",
      ["src/bind/a.c"] = "<unistd.h>",
      ["src/bind/b.c"] = '"draw/cairo/layout.h"',
      ["src/draw/canvas.h"] = "<cairo.h>",
      ["src/platform/bare/a.c"] = "<glib.h>",
    } do
      assert.is_string(judge_include(path, header), path)
    end
    for path, module in pairs {
      ["lua/sandbox/frame/a.lua"] = "sandbox.picture.charts",
      ["lua/sandbox/review/a.lua"] = "sandbox",
      ["lua/sandbox/engine/a.lua"] = "sandbox.native.flow",
      ["lua/sandbox/kernels/flow/a.lua"] = "sandbox.kernels.cards",
      ["lua/sandbox/kernels/flow/b.lua"] = "sandbox.base.lists",
      ["lua/sandbox/kernels/flow/c.lua"] = "sandbox.native.cards",
      ["lua/sandbox/kernels/flow/d.lua"] = "sandbox.native.file",
    } do
      assert.is_string(judge_require(path, module), path)
    end
  end)
end)
