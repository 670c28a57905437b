// Five Coins: a story made up to try sandbox on. Its faults are there to be found.
// After a change: inkjs-compiler -o ferry.ink.json ferry.ink
LIST pack = lantern, letter, rope
VAR coins = 3
VAR trust = 0

The last ferry leaves at dusk, and the fare is five coins. You have three.
-> quay

=== quay
{&Gulls quarrel on the roofs|A bell rings out on the water|The tide creeps up the steps}.
{quay > 3: The light is going. -> gangway}
<- errands
* [Talk to the ferrywoman] -> ferrywoman
+ [Go to the gangway] -> gangway

=== errands
* [Haul crates for the chandler]
  ~ coins += 2
  ~ pack += rope
  He pays two coins, and throws in a length of rope.
* {coins >= 1} [Stake a coin at dice] -> dice ->
* {coins >= 2} [Buy a lantern]
  ~ coins -= 2
  ~ pack += lantern
  It smokes, but it burns.
- -> quay

=== dice
{RANDOM(1, 6) >= 5:
  ~ coins += 3
  The dice are kind.
- else:
  ~ coins--
  {~The sailor grins|The sailor shrugs}, and your coin is gone.
}
->->

=== ferrywoman
She is splicing a line, and does not look up.
* {pack ? rope} [Offer your rope]
  ~ pack -= rope
  ~ trust += 2
  "That's decent of you."
* [Ask about the crossing]
  ~ trust++
  ~ pack += letter
  "Rough. Take this letter to my brother, if you get over."
* [Haggle]
  ~ trust--
  "Five," she says.
- -> quay

=== gangway
She holds out her hand.
* {coins >= 5} [Pay the fare] -> crossing
* {trust >= 1} [Ask her to trust you] -> deckhand
* {trust >= 3} [Ask to take the wheel] -> at_the_wheel
* {pack !? lantern} [Slip aboard in the dark] -> stowaway

=== crossing
You cross in the cabin, dry and poor{pack ? letter:, with her letter in your coat}.
-> END

=== deckhand
You work your passage, bailing all the way.
-> END

=== at_the_wheel
She lets you steer by the harbour light.
-> END

=== stowaway
You cross under a tarpaulin, among the herring.
-> END
