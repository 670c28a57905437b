-- What the targets for levels and for flow settings both do with a curve.
return function(curve, probe)
  curve = probe.model(curve, {})
  for _, method in ipairs { "trace", "labels", "players", "pass_curve", "smooth" } do
    probe.call(curve, method)
  end
  probe.call(curve, "save", "levels.csv", "levels.json")
  local crowd = probe.call(curve, "population")
  probe.call(crowd and probe.model(crowd), "funnel", { trials = 5 })
end
