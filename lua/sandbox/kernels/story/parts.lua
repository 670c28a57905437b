---@meta
-- What the loader of a story format hands to `sandbox.story.model`, which makes the model of it.
-- Marks are numbered from 0, as in src/kernel/story/machine.h; lists here count from 1.

---@class story.Parts
---@field name string the model's
---@field machine userdata from story_machine_push
---@field knobs story.Knob[] the machine's own, in its order; `stepCap` and `player` are added
---@field step_cap integer
---@field mark_count integer outcomes included
---@field outcomes story.Outcome[] those after `(step cap)` and `(dead end)`: the first has mark 2
---@field variables story.Variable[] in the machine's order
---@field places story.Place[] nodes or knots
---@field choices story.Choice[]
---@field gates story.Gate[]
---@field methods table? the format's own, which win over the shared ones
---@field findings fun(story: StoryModel, options: table): Finding[], About
---@field findings_add string[]? their own columns
---@field conditions fun(story: StoryModel): story.ConditionRow[]
---@field shares { name: string, mark: integer }[]? more metrics
---@field describe_gate (fun(gate: story.Gate): story.Spot)? for a picture, if its site would not do
---@field remarks (fun(story: StoryModel, shares: table<string, number>): string[])? on the outcomes
---@field work integer? the option, if the machine counts its work
---@field place_noun string? what tables call a place: "node" by default
---@field calls_lua boolean? whether the machine calls a designer's code

---@class story.Knob: Knob
---@field is_unread boolean? whether the story's structure keeps every play from looking at it

---@class story.Outcome
---@field name string
---@field is_unfinished boolean? whether it is a fault, not an ending
---@field is_possible_only boolean? whether nobody meant it as an ending, so that it may go unseen
---@field remedy string? what its finding advises, if not the usual

---@class story.Variable
---@field name string
---@field is_flag boolean? a truth value, 0 or 1: players may read it, but it has no metrics
---@field min number?
---@field max number?
---@field start string? the knob that holds its starting value

---@class story.Place
---@field name string
---@field mark integer of entering it
---@field dead_end integer? the mark of being left there with no choice
---@field is_cut_off boolean? whether the story's structure alone shows that no play gets there

---A designer's player function is handed this very table.
---@class story.Choice
---@field site string unique among the choices
---@field mark integer of taking it
---@field place string the name of the place that offers it
---@field id string? its short name
---@field text string?
---@field open integer? the mark of its condition holding, for `open.SITE` where it has no gate

---@class story.Gate
---@field site string gates at one site share their marks
---@field name string the site, with `.2` for its second gate; the threshold is the knob `gate.NAME`
---@field knob integer the slot of that knob
---@field variable integer its position in `variables`
---@field op ">="|">"|"<="|"<" with the variable on the left
---@field is_negated boolean? whether the condition wants the comparison to fail
---@field visited integer a mark
---@field open integer a mark
---@field taken integer? a mark; none where the gate guards text
---@field text string? the words that it guards, where its site would not tell a writer

---A place in the writer's words.
---@class story.Spot
---@field where string
---@field text string?
---@field file string?
---@field line integer?

---@class story.ConditionRow: story.Row, story.Spot
---@field site string
---@field test string
