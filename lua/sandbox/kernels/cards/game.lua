-- A game's file: its parameters, its strategies and its deck, which may be a spreadsheet.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.cards.knobs"
local strategies = require "sandbox.kernels.cards.strategies"

local Frame, Rule, fail, input, knob = kit.Frame, kit.Rule, kit.fail, kit.input, kit.knob
local lists, log, schema, text = kit.lists, kit.log, kit.schema, kit.text

local game = {}

---@class cards.Game
---@field name string the source's, for messages
---@field params table<string, integer>
---@field deck table<string, any>[]
---@field origin input.Origin? the deck's, if it is a table
---@field strategies table<string, cards.Pattern|cards.Choose>
---@field strategy string the one at the working point

local PARAMS = schema.record(knob.rules(knobs.PARAMS))
local CARD = lists.merge(knob.rules(knobs.FIELDS), { id = schema.label() })
local LABEL = schema.text { optional = true }
local CARDS = schema.list(
  schema.record(lists.merge(CARD, { name = LABEL, note = LABEL })),
  { max = knobs.MOST_KINDS }
)
local SHEET = { columns = CARD, key = "deck", noun = "card", max = knobs.MOST_KINDS }

local DECK = schema.custom(
  "a list of cards, or a spreadsheet's path",
  function(value, at)
    return (type(value) == "string" or Frame.is_frame(value)) and value or CARDS.accept(value, at)
  end
)

local FIELDS = {
  version = schema.version(1),
  game = LABEL,
  note = LABEL,
  params = PARAMS,
  deck = DECK,
  strategies = strategies.NAMED,
  strategy = strategies.CHOSEN,
}
local OWN_STRATEGIES = schema.record { strategies = strategies.NAMED }
local GAME = schema.record(FIELDS)
local WITHOUT_DECK = schema.record(lists.merge(FIELDS, { deck = schema.any { optional = true } }))

---@param deck table[]
---@param whole string the deck's place
---@param place fun(row: integer, field: string): string
---@return table[] deck
local function checked(deck, whole, place)
  local seen, copies = {}, 0
  for row, card in ipairs(deck) do
    if seen[card.id] then
      fail.input(place(row, "id"), '"%s" is listed twice; give copies with count', card.id)
    end
    seen[card.id], copies = true, copies + card.count
  end
  if copies == 0 then fail.input(whole, "the deck is empty; a fight needs at least one card") end
  if copies > knobs.MOST_COPIES then
    fail.input(whole, "%s is past the limit of 10,000", text.count(copies, "card"))
  end
  return deck
end

---Every effect has a default, so one under another heading would be left out in silence.
---@param deck table[]
---@param headings string[]
---@param name string the sheet's
local function warn_of_idle_deck(deck, headings, name)
  local function has_effect(card)
    return lists.find(knobs.EFFECTS, function(effect) return card[effect] > 0 end)
  end
  if lists.find(deck, has_effect) then return end
  local unused = lists.filter(headings, function(heading) return not CARD[heading] end)
  local advice = #unused > 0
    and ('; not used: %s. Say what a column holds, as in columns = { damage = "%s" }'):format(
      text.list(unused),
      unused[1]
    )
  log.warn("%s: no card has any %s%s", name, text.list(knobs.EFFECTS, 5, "or"), advice or "")
end

---@param source string|table a path, a frame, or a file that is open
---@param options InputOptions
---@return table[]
---@return input.Origin
local function read_sheet(source, options)
  local frame, origin = input.rows(source, SHEET, options)
  local deck = checked(lists.join(frame --[[@as table[] ]]), origin.name, origin.place)
  warn_of_idle_deck(deck, frame:names(), origin.name)
  return deck, origin
end

---@param deck string|Frame|table[]
---@param source input.Source the document that holds it; a path starts from its folder
---@param options InputOptions
---@return table[]
---@return input.Origin?
local function read_deck(deck, source, options)
  if type(deck) == "string" then return read_sheet(input.beside(source, deck), options) end
  if Frame.is_frame(deck) then return read_sheet(deck, options) end
  local function place(row, field) return input.place(source.name, "deck", row, field) end
  return checked(deck, input.place(source.name, "deck"), place)
end

---The rest of the game, for a deck that came alone.
---@param params string|table|nil
---@return table document
---@return string name
local function read_rest(params)
  local config = kit.Run.current().settings.config --[[@as string]]
  local source = params or kit.paths.join(config, "cards.json") --[[@as string|table]]
  if type(params) == "table" then source = { params = params } end
  if not params then log.note("a deck alone: the params are those of %s", source) end
  return input.document(source, WITHOUT_DECK)
end

---@param source string|table a game, or a deck alone
---@param options cards.Options
---@return cards.Game
function game.read(source, options)
  local for_input = input.options(options, { "params", "player_types", "strategies" })
  local opened = input.open(source, for_input)
  local read, name
  if opened.is_spreadsheet or Frame.is_frame(opened.data) or Rule.is_list(opened.data) then
    local deck, origin = read_sheet(opened, for_input)
    read, name = read_rest(options.params)
    read.deck, read.origin = deck, origin
  elseif options.params then
    fail.call "params goes with a deck from a spreadsheet; change a game's own through with"
  else
    read, name = input.document(opened, GAME)
    read.deck, read.origin = read_deck(read.deck, opened, for_input)
  end
  if type(read.strategy) == "table" then
    read.strategies = lists.merge(read.strategies, { pattern = read.strategy })
    read.strategy = "pattern"
  end
  local given = { strategies = options.strategies }
  given = input.document(given, OWN_STRATEGIES)
  read.name, read.strategies = name, lists.merge(read.strategies, given.strategies)
  read.strategy = read.strategy or strategies.DEFAULT
  return read
end

return game
