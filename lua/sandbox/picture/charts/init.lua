-- The charts that any frame can draw. Each only writes a description for picture.new.
return {
  bars = require "sandbox.picture.charts.bars",
  heatmap = require "sandbox.picture.charts.heatmap",
  histogram = require "sandbox.picture.charts.histogram",
  lines = require "sandbox.picture.charts.lines",
}
