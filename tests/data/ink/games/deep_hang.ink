-> climb(300)
=== climb(n) ===
{n > 0: -> climb(n - 1) ->}
* [Jump] -> spin
=== spin ===
-> turn
= turn
-> spin
