VAR nerve = 0
VAR key = false
~ nerve = 2
-> hall
== hall
* {nerve >= 3} [Go down] -> cellar
* {key} [Unlock] -> vault
* {cellar} [Tell of the cellar] They listen.
  -> END
* [Leave] -> END
== cellar
Dark.
~ key = true
-> hall
== vault
Gold.
-> END
