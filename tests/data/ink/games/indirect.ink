VAR rich = false
VAR gold = 0
LIST bag = knife, (note)
~ gold += 1
{rich: -> bank ->}
* {gold >= 5} [Pay] -> END
* {bag ? knife} [Fight] -> END
* [Leave] -> END
== bank
~ gold += 10
->->
