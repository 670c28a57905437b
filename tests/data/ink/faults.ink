// One knot for each way in which a story can go wrong or run long. Tests start at each.
EXTERNAL luck(bonus)
VAR n = 0
VAR word = "ab"
VAR coins = 0
LIST bag = (pen), ink, key
-> END

=== spin
* [Rest] -> END
* [Spin]
- (again) ~ n++
-> again

=== circle
* [Rest] -> END
* [Circle]
- (round) Round and round.
{round: -> round}
-> END

=== recur
{deeper(1)}
-> END

=== burrow
-> burrow ->
-> END

=== swell
~ word += word
{word != "": -> swell}
-> END

=== reroll_forever
{RANDOM(1, 2) > 0: -> reroll_forever}
-> END

=== reroll
~ temp roll = RANDOM(1, 3)
{roll == 3: -> reroll}
{roll == 1: -> won}
-> END

=== divide
* [Share]
  ~ coins = 6 / n
* [Keep]
- -> END

=== mishaps
* [Count] Each gets {6 / n}. -> END
* [Divide] -> divide
* [Stray] -> stray

=== stray
->->
= far
-> END

=== hub
~ coins++
{&One|Two|Three} {~a|b|c|d|e|f|g|h|i|j|k|l|m|n|o|p|q|r|s|t|u|v|w|x|y|z}
+ [Stay] -> back
+ {back > 2} [Win] -> won
+ [Leave] -> END

=== back
-> hub

=== churn
~ n = 0
- (loop) ~ bag = LIST_INVERT(bag)
~ n++
{n < 3001: -> loop}
+ [More] -> churn

=== lottery
{RANDOM(1, 1000000000) <= 250000000: -> won}
-> END

=== outside
~ coins = luck(2)
{coins >= 5: -> won}
-> END

=== greet(name)
Hello, {name}.
-> END

=== won
-> END

=== function deeper(depth)
~ return deeper(depth + 1)

=== function luck(bonus)
~ return bonus
