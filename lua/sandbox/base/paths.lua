-- Paths of files. "/" divides folders everywhere; on Windows so does "\", and "C:" names a drive.
local paths = { IS_WINDOWS = package.config:sub(1, 1) == "\\" }

local SLASH = paths.IS_WINDOWS and "[/\\]" or "/"

---Whether the path means the same from every folder.
---@param path string
---@return boolean
function paths.is_absolute(path)
  return path:find("^" .. SLASH) ~= nil or paths.IS_WINDOWS and path:find "^%a:" ~= nil
end

---The folder with its closing slash, or "" if the path names none.
---@param path string
---@return string
function paths.folder(path)
  return path:match("^.*" .. SLASH) or paths.IS_WINDOWS and path:match "^%a:" or ""
end

---What follows the folder.
---@param path string
---@return string
function paths.name(path) return path:sub(#paths.folder(path) + 1) end

---A path that starts from a folder, unless it is absolute.
---@param folder string "" for the working one
---@param path string
---@return string
function paths.join(folder, path)
  if folder == "" or paths.is_absolute(path) then return path end
  if paths.IS_WINDOWS and folder:find "^%a:$" then return folder .. path end
  return folder:gsub(SLASH .. "+$", "") .. "/" .. path
end

return paths
