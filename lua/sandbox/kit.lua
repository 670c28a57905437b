-- All that a kernel's Lua side may use, besides its own folder and its own C modules.
return {
  controls = require "sandbox.base.controls",
  fail = require "sandbox.base.fail",
  inspect = require "sandbox.base.inspect",
  json = require "sandbox.base.json",
  lists = require "sandbox.base.lists",
  null = require "sandbox.base.null",
  paths = require "sandbox.base.paths",
  text = require "sandbox.base.text",

  Run = require "sandbox.run",
  log = require "sandbox.run.log",
  output = require "sandbox.run.output",
  command = require "sandbox.native.command",
  file = require "sandbox.native.file",

  Column = require "sandbox.native.column",
  Frame = require "sandbox.frame",
  formats = require "sandbox.frame.formats",

  input = require "sandbox.input",
  schema = require "sandbox.input.schema",
  Cursor = require "sandbox.input.cursor",
  Rule = require "sandbox.input.rule",
  json_reader = require "sandbox.input.json",

  Model = require "sandbox.model",
  findings = require "sandbox.model.findings",
  knob = require "sandbox.model.knob",
  rules = require "sandbox.model.rules",
  slots = require "sandbox.model.slots",

  engine = require "sandbox.engine",
  cases = require "sandbox.engine.cases",
  measure = require "sandbox.engine.measure",
  Progress = require "sandbox.engine.progress",
  percentiles = require "sandbox.engine.percentiles",
  tabulate = require "sandbox.engine.tabulate",
  watch = require "sandbox.engine.watch",
  tally = require "sandbox.native.tally",

  limits = require "sandbox.experiments.limits",
  plots = require "sandbox.experiments.plots.common",
  sample = require "sandbox.experiments.sample",
  sides = require "sandbox.experiments.dominance.sides",
}
