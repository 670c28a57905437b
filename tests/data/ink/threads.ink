// Threads, tunnels, divert targets and counts, at an inn.
VAR next = -> hall
VAR drinks = 0
VAR heard = false
-> hall

=== hall
{You come in|You are back|Here again}. {!It is warm.|It is loud.} <>
{&Left|Right|Middle} table. {TURNS_SINCE(-> cellar) == 0: You smell of damp.}
{hall > 4: -> night}
<- talk("smith", -> hall)
{drinks < 2:
  <- bar(-> hall)
}
* {CHOICE_COUNT() < 3} [Go down] -> cellar(2) -> hall
* {recent(-> bar.round)} [Sing] -> song -> next
* -> night

=== talk(who, -> back)
* (greet) [Greet the {who}] "Evening," says the {who}.
* {greet} Ask[] the {who} for news.
  ~ heard = true
  ** [Listen] -> cellar(1) ->
  ** [Leave]
     ~ next = -> night
  -- (after) That was that.
- -> back

=== bar(-> back)
+ (round) [Buy a round]
  ~ drinks++
  {drinks == 2 && not heard: -> DONE}
  -> back

=== song
<- chorus
* [Stop] ->->
= chorus
* [Go on] {loud()} # music
  ->-> night

=== cellar(depth)
~ temp steps = depth * 3
Down {steps} steps.
+ {depth > 1} [Deeper] -> cellar(depth - 1) ->
  Back at {steps}.
* [Up]
* {heard} [Hide]
  -> stranded
+ {CHOICE_COUNT() == 0} ->
- ->->

=== stranded
* {drinks > 0} [Sleep] -> END

=== night
{READ_COUNT(next)} {talk} {cellar} {TURNS_SINCE(-> talk.greet)}
-> END

=== function recent(-> place)
~ return TURNS_SINCE(place) >= 0 && TURNS_SINCE(place) <= 1

=== function loud()

  La

  la.

