- (opts)
<- thread_in_tunnel(-> talk, -> opts)
* {opts > 5} [Stay] -> END
+ [Leave] -> END

=== talk ===
* [Hello]
+ [Bye] -> END
- ->->

=== thread_in_tunnel(-> tunnel, -> back) ===
- (top)
-> tunnel ->
{TURNS_SINCE(-> top) == 0: -> DONE}
-> back
