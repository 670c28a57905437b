-- What the command line chose for this run. Only `sandbox.cli` writes the options.

---@class Settings
---@field config string
---@field out string
---@field jobs integer
---@field seed integer?
---@field strict boolean?
---@field quiet boolean?
---@field cache string?
---@field shard { index: integer, count: integer }?
---@field memory integer?
---@field column string?
---@field skip integer?
---@field scale number?
---@field encoding string?
---@field files_read table<string, true> loaders add each path that they try, for `cli/observer.lua`
---@field files_written table<string, true> each path is added just before it is written
return {
  config = "config",
  out = "out",
  jobs = require("sandbox.native.process").cores,
  files_read = {},
  files_written = {},
}
