// Three choices in four end the climb, so random plays never get to the top.
VAR height = 0
VAR luck = 0
~ luck = RANDOM(1, 1000000000)
-> ledge
== ledge
{height >= 12: -> top}
{height < 0 && luck > 0: Underground.}
+ [Up]
  ~ height++
  -> ledge
+ [Jump] -> END
+ [Rest] -> END
+ [Turn back] -> END
== top
The view.
-> END
