-> hub
== hub
+ [Attic] -> hub
+ [Cellar] -> hub
+ [Garden] -> hub
+ {TURNS() >= 3} [Leave] -> END
