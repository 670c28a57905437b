VAR cheat = false
VAR gold = 0
~ gold = 1
{cheat: Testing.} // sandbox: ignore
// sandbox: ignore never-open
* {gold >= 5} [Pay] -> END
* {gold >= 9} [Buy] -> END // sandbox: ignore dead-end
* [Leave] -> END
== draft // sandbox: ignore
Not yet.
-> END
