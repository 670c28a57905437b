-- Random sheets of formulas, drawn from what Excel and LibreOffice agree on.
local lists = require "sandbox.base.lists"

local formulas = { DATA_ROWS = 12 }

local random = math.random
local WORDS = { "fire", "Fire", "ice", "wind", "火", "earth", "a b" }

-- In a template, N is a number, T a text, B a truth, R a range, C a column of the data, I a small
-- whole number, D a count of digits, P a chance, K a condition, W a word and X any cell.
local function templates(text)
  local found = {}
  for template in text:gmatch "%S+" do
    found[#found + 1] = template
  end
  return found
end

-- TEXT gets no halves, which LibreOffice rounds by their binary value and Excel away from 0.
local GRAMMAR = {
  N = templates [[
    @N+@N @N-@N @N*@N @N/@N (@N+@N)*@N @N-@N*@N -@N -@I^2 @I^@I^2 @N% 2^-@I ABS(@N)^@P @I*-@N
    ROUND(@N,@D) ROUNDUP(@N,@D) ROUNDDOWN(@N,@D) TRUNC(@N,@D) TRUNC(@N) INT(@N) INT(@N*100) ABS(@N)
    SIGN(@N) SQRT(@N) EXP(@P*@I) LN(@N) LOG(@N) LOG(@N,@I+1) LOG10(@N) POWER(@N,@I) MOD(@N,@I)
    MOD(INT(@N),-@I) QUOTIENT(@N,@I) FLOOR(@N,@I) CEILING(@N,@I) FLOOR(ABS(@N),0.25) EVEN(@N) ODD(@N)
    CEILING(ABS(@N),0.05) MROUND(ABS(@N),@I) _xlfn.FLOOR.MATH(@N,@I) _xlfn.CEILING.MATH(@N,@I,1)
    SUM(@R) SUM(@R,@N,@C) AVERAGE(@R) MIN(@R,@N) MAX(@N,@N) MAX(@R) MEDIAN(@R) COUNT(@R) COUNTA(@R)
    COUNTBLANK(@R) PRODUCT(@N,@C) SUMSQ(@C) STDEV(@C) VARP(@C) LARGE(@C,@I) SMALL(@C,@I)
    PERCENTILE(@C,@P) QUARTILE(@C,3) RANK(Data!B3,Data!B1:B12) SUM(Data!B:C) SUM(Data!2:3)
    SUMPRODUCT(@C,@C) SUMPRODUCT((@C>@N)*@C) SUMPRODUCT(--(Data!D1:D12=@W),@C/@I) SUMIF(@C,@K)
    SUMIF(Data!D1:D12,@W,@C) SUMIF(Data!D:D,"*i*",Data!B:B) SUMIF(Data!A1:A12,@K,Data!B1)
    SUMIFS(@C,@C,@K,Data!D1:D12,"<>"&@W) COUNTIF(@R,@K) COUNTIF(Data!D1:D12,"?ire")
    COUNTIFS(@C,@K,@C,@K) AVERAGEIF(@C,@K,@C) _xlfn.MAXIFS(@C,@C,@K) IF(@B,@N,@N) IFERROR(@N,@I)
    _xlfn.IFS(@B,@N,@B,@N,TRUE,@I) CHOOSE(@I,@N,@N,@N) _xlfn.SWITCH(@I,1,@N,2,@N,@I)
    VLOOKUP(@N,Data!A1:C12,2) VLOOKUP(@I*10,Data!A:C,3,FALSE) VLOOKUP(@W,Data!D1:F12,3,0)
    HLOOKUP(@I,{1,3,5;10,30,50},2) LOOKUP(@N,Data!A1:A12,@C) MATCH(@N,Data!A1:A12)
    MATCH(@W,Data!D1:D12,0) MATCH(@I,{5,3,1},-1) INDEX(@C,@I) INDEX(Data!A1:C12,@I,@I)
    SUM(INDEX(Data!A1:C12,0,2)) SUM(Data!B1:INDEX(Data!B1:B12,@I)) SUM(IF(@B,@C,@C)) ROW()*@N
    COLUMN(Data!C2)+ROWS(@R) COMBIN(@I+9,@I) FACT(@I) _xlfn.BINOM.DIST(@I,20,@P,TRUE)
    BINOMDIST(@I,9,@P,FALSE) POISSON(@I,@P*9,TRUE) HYPGEOMDIST(1,@I,9,40) NORMSDIST(@P*@I)
    SUM(OFFSET(Data!A1,@I,1,INT(@P*5)+1)) OFFSET(Data!B9,-INT(@P*9),@I-2) INDIRECT("Data!B"&@I)
    NORMINV(@P,@I,@I) LEN(@T) (@B)*@N "12"+@N VALUE(@I&".5") rate*@N SUM(costs) SEARCH("i",@W)
  ]],
  B = templates [[
    @N>@N @N<=@N @N=@N @I<>@I @I>=@I @W=@W AND(@B,@B) OR(@B,@B) NOT(@B) ISNUMBER(@X) ISTEXT(@X)
    ISBLANK(@X) ISERROR(@N) ISODD(@I) EXACT(@W,@W) @X=0 @X=""
  ]],
  T = templates [[
    @W @T&@T @W&ROUND(@P*@I,2) CONCATENATE(@T,@I) LEFT(@T,@I) RIGHT(@T,@I) MID(@T,@I,2) UPPER(@T)
    LOWER(@T) TRIM(@T) REPT(@W,@I) SUBSTITUTE(@T,"i",@W) IF(@B,@T,@T) @W&@X
    TEXT(@P*@I*9999/7,"#,##0.0") TEXT(@P/7,"0.00%") TEXT(@I,"000") _xlfn.TEXTJOIN(",",TRUE,Data!D1:E4) _xlfn.CONCAT(Data!D2:D4,@I)
  ]],
}

local function pick(list) return list[random(#list)] end
local function row() return random(formulas.DATA_ROWS) end

local LEAVES = {
  N = function(earlier)
    local cell = ("Data!%s%d"):format(pick { "A", "B", "C", "$F" }, row())
    return pick {
      cell,
      cell,
      random(-9, 99),
      random(999) / 100,
      earlier[#earlier - random(0, 30)] or 1,
    }
  end,
  B = function() return ("Data!B%d>%d"):format(row(), random(50)) end,
  W = function() return pick { '"' .. pick(WORDS) .. '"', "Data!D" .. row() } end,
  X = function() return "Data!E" .. row() end,
  I = function() return random(5) end,
  D = function() return random(-1, 3) end,
  P = function() return pick { random(99) / 100, "Data!F" .. row() } end,
  R = function() return ("Data!%s%d:%s12"):format(pick { "A", "B" }, random(9), pick { "C", "E" }) end,
  C = function() return ("Data!@$1:@$12"):gsub("@", pick { "A", "B", "C", "F" }) end,
  K = function() return pick({ '">%d"', '"<="&%d', '"<>%d"', "%d0" }):format(random(60)) end,
}
LEAVES.T = LEAVES.W

local function grow(kind, depth, earlier)
  if not GRAMMAR[kind] or depth == 0 then return tostring((LEAVES[kind](earlier))) end
  return (
    pick(GRAMMAR[kind]):gsub("@(%u)", function(part)
      local inner = grow(part, random(0, depth - 1), earlier)
      return GRAMMAR[part] and part ~= "N" and "(" .. inner .. ")" or inner
    end)
  )
end

--- The sheet "Data". A rises, B is whole, C has fractions, D holds words, E holds anything or
--- nothing, and F holds chances. Only the numbers differ from one call to the next.
function formulas.data()
  local rows = { name = "Data" }
  for index = 1, formulas.DATA_ROWS do
    local mixed = index % 3 == 0 and random(9) or index % 3 == 1 and "x" or nil
    local word = WORDS[index % #WORDS + 1]
    rows[index] = {
      index * 10 - 10 * random(0, 1) // 2,
      random(-20, 99),
      random(-999, 9999) / 200,
      word,
      mixed,
      random(99) / 100,
    }
  end
  return rows
end

--- The sheet "Formulas", with one in each row. Some read those above them.
function formulas.sheet(count)
  local rows, earlier = { name = "Formulas" }, {}
  for index = 1, count do
    local kind = pick { "N", "N", "N", "N", "B", "T" }
    rows[index] = { "=" .. grow(kind, random(3), earlier) }
    if kind == "N" then lists.append(earlier, { "A" .. index }) end
  end
  return rows
end

formulas.NAMES = { rate = "Data!$F$1", costs = "Data!$B$1:$B$6" }

return formulas
