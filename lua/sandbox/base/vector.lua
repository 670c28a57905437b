-- Lists of numbers as vectors. With only + - * / and sqrt, every platform gives the same bits.
local vector = {}

---@param size integer
---@param value number
---@return number[]
function vector.filled(size, value)
  local filled = {}
  for axis = 1, size do
    filled[axis] = value
  end
  return filled
end

---@param a number[]
---@param b number[]
---@return number
function vector.dot(a, b)
  local sum = 0
  for axis = 1, #a do
    sum = sum + a[axis] * b[axis]
  end
  return sum
end

---@param a number[]
---@return number
function vector.length(a) return math.sqrt(vector.dot(a, a)) end

---Adds a multiple of `b` to `a`, in place.
---@param a number[]
---@param factor number
---@param b number[]
---@return number[] a
function vector.add(a, factor, b)
  for axis = 1, #a do
    a[axis] = a[axis] + factor * b[axis]
  end
  return a
end

---@param a number[]
---@param factor number
---@return number[] copy
function vector.scaled(a, factor) return vector.add(vector.filled(#a, 0), factor, a) end

---The rows of a square matrix with one value along its diagonal.
---@param size integer
---@param value number
---@return number[][]
function vector.identity(size, value)
  local rows = {}
  for axis = 1, size do
    rows[axis] = vector.filled(size, 0)
    rows[axis][axis] = value
  end
  return rows
end

---A matrix times a vector.
---@param rows number[][]
---@param a number[]
---@return number[]
function vector.transform(rows, a)
  local image = {}
  for axis, row in ipairs(rows) do
    image[axis] = vector.dot(row, a)
  end
  return image
end

return vector
