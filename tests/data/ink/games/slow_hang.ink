VAR n = 1
* [Home] -> END
* [Count] -> count
* [Roll] -> roll
== count
~ n = next(n)
{n > 0: -> count}
-> END
== roll
{RANDOM(1, 2) > 0: -> roll}
-> END
== function next(x)
~ return x + 1
