---@meta sandbox.native.cards
-- src/bind/kernels/cards.c

---@class native.cards
---@field [string] string[] the names of its slots
local cards = {}

---@class cards.Card
---@field id string
---@field cost integer
---@field damage integer
---@field block integer
---@field draw integer
---@field energy integer
---@field rally integer 0 without an ally
---@field playable boolean whether it is allowed and affordable

---What a strategy sees of a fight.
---@class cards.Fight
---@field turn integer
---@field energy integer
---@field block integer
---@field rally integer
---@field playerHp integer
---@field enemyHp integer
---@field enemyAttack integer
---@field pileSize integer
---@field discardSize integer
---@field hand cards.Card[]

---An action is a slot from 0, or -1 to end the turn.
---@class cards.Strategy
---@field name string
---@field method integer a CardsMethod
---@field actions Column? a pattern's
---@field repeats integer?
---@field advise (fun(fight: cards.Fight, rng: Rng): integer)?

---@alias cards.Watcher fun(event: "dealt"|"played"|"over", fight: cards.Fight, card: string)

---@class cards.Description
---@field ids string[] of the kinds of card
---@field strategies cards.Strategy[]
---@field weights Column by player type, then metric
---@field watch cards.Watcher?

---@param description cards.Description the kernel keeps its memory in it
---@return Kernel
function cards.kernel(description) end

return cards
