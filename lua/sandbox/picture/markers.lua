-- The shapes of markers, sized to carry equal weight on the page.
local markers = {}

markers.names = { "circle", "square", "diamond", "triangle", "triangle down", "cross" }

markers.glyphs = {
  circle = "●",
  square = "■",
  diamond = "◆",
  triangle = "▲",
  ["triangle down"] = "▼",
  cross = "✕",
}

-- stylua: ignore
local CORNERS = {
  square = { -0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9 },
  diamond = { 0, -1.3, 1.3, 0, 0, 1.3, -1.3, 0 },
  triangle = { 0, -1.45, 1.35, 0.9, -1.35, 0.9 },
  ["triangle down"] = { 0, 1.45, -1.35, -0.9, 1.35, -0.9 },
  cross = {
    0, -0.5, 0.7, -1.2, 1.2, -0.7, 0.5, 0, 1.2, 0.7, 0.7, 1.2,
    0, 0.5, -0.7, 1.2, -1.2, 0.7, -0.5, 0, -1.2, -0.7, -0.7, -1.2,
  },
}

---@param name string any but "circle"
---@param x number
---@param y number
---@param radius number
---@return number[] path x, y, x, y, ...
function markers.path(name, x, y, radius)
  local corners, path = CORNERS[name], {}
  for index = 1, #corners, 2 do
    path[index], path[index + 1] = x + corners[index] * radius, y + corners[index + 1] * radius
  end
  return path
end

return markers
