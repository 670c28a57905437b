-- The folder behind `--cache`: what its keys depend on, and the files that hold finished parts.
--
-- A folder is named by a hash of all that the script had been given when the work began. What the
-- rules read later, in their trials, is listed in each part, which is used only while that is still
-- the same. A part has a checksum, and is written whole or not at all; so any number of processes,
-- on any machines, can share the folder without a lock.
local Job = require "sandbox.native.job"
local Run = require "sandbox.run"
local cjson = require "cjson"
local fail = require "sandbox.base.fail"
local file = require "sandbox.native.file"
local lists = require "sandbox.base.lists"
local output = require "sandbox.run.output"
local process = require "sandbox.native.process"

local cache = {}

local CHECKSUM_LENGTH, MOST_BYTES = 64, (1 << 31) - 1

---What the cache knows of one run.
---@class CacheState
---@field hash string of all that the script has been given so far
---@field reads table<string, string> the hash of each file that trials have read
---@field read_count integer
---@field hashes table<string, string> those, and the files that parts have been checked against

---@return CacheState
local function state()
  local run = Run.current()
  run.cache = run.cache or { hash = process.version, reads = {}, read_count = 0, hashes = {} }
  return run.cache
end

---@return boolean
function cache.is_on() return Run.current().settings.cache ~= nil and not Job.is_in_trial() end

---Adds to what the keys of the current run's later experiments depend on.
---@param fact string
function cache.depend_on(fact) state().hash = file.hash(state().hash .. "\0" .. fact) end

---@param path string
---@return string
local function hash_of(path)
  local hash, is_stream = file.hash_file(path)
  if is_stream then
    fail.input(path, "--cache cannot tell whether a pipe has changed; use a file")
  end
  return hash or "missing"
end

---A file that trials read is taken to stay the same throughout a run.
---@param path string
---@return string
local function lasting_hash(path)
  local hashes = state().hashes
  hashes[path] = hashes[path] or hash_of(path)
  return hashes[path]
end

---@param path string
local function note_trial_read(path)
  local own = state()
  if own.reads[path] then return end
  own.reads[path], own.read_count = lasting_hash(path), own.read_count + 1
end

---Which trials run in this process depends on timing, so their reads must stay out of the keys.
---@param path string
function cache.depend_on_file(path)
  if not Job.is_in_trial() then return cache.depend_on(hash_of(path)) end
  if not Run.current().files_saved[path] then note_trial_read(path) end
end

---How many files trials have read so far. A worker that raises it knows more than its parent.
---@return integer
function cache.read_count() return Run.current().cache and state().read_count or 0 end

---The parts of one list of cases.
---@class Store
---@field private folder string
---@field private key string
---@field private given string the run's hash at the start
local Store = {}
Store.__index = Store

---@param facts string[] all that tells this work from any other at the same point of the script
---@return Store
function cache.open(facts)
  local given = state().hash
  local key = file.hash(given .. table.concat(lists.map(facts, file.hash)))
  local folder = ("%s/%s/"):format(Run.current().settings.cache, key:sub(1, 24))
  return setmetatable({ folder = folder, key = key, given = given }, Store)
end

---@private
---@param part integer
---@param bytes string
---@return string
function Store:checksum(part, bytes)
  local place = ("%s %d "):format(self.key, part)
  return file.hash(place .. bytes)
end

---@param part integer
---@param header table plain data
---@param body string
function Store:save(part, header, body)
  if state().hash ~= self.given then
    fail.call "--cache cannot follow rules that read standard input; read it before the experiment"
  end
  local bytes = cjson.encode(lists.merge(header, { reads = state().reads })) .. "\n" .. body
  output.replace(self.folder .. part, self:checksum(part, bytes) .. bytes)
end

---What was saved, unless the part is missing, damaged, or rests on a file that has changed.
---@param part integer
---@return table? header
---@return string body
function Store:load(part)
  local stored = file.read(self.folder .. part, MOST_BYTES) or ""
  local bytes = stored:sub(CHECKSUM_LENGTH + 1)
  if stored:sub(1, CHECKSUM_LENGTH) ~= self:checksum(part, bytes) then return nil, "" end
  local line_end = bytes:find("\n", 1, true)
  local header = cjson.decode(bytes:sub(1, line_end))
  for path, hash in pairs(header.reads) do
    if lasting_hash(path) ~= hash then return nil, "" end
  end
  for path in pairs(header.reads) do
    note_trial_read(path) -- what the script makes of this part rests on them too
  end
  return header, bytes:sub(line_end + 1)
end

return cache
