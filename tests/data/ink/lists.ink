// Lists, strings, fractions and references, in a workshop that can be played for six turns.
LIST tools = (saw), plane, chisel = 5, awl
LIST mood = grim, (calm), merry
LIST wood = oak = 10, ash, elm
VAR bench = ()
VAR stock = (oak, elm)
VAR price = 2.5
VAR sign = "Shop"
VAR sold = 0
-> shop

=== shop
{sign}: {tools|no tools}; {mood}; bench {bench}; wanting {LIST_INVERT(tools)}; {price}. # turn {TURNS()}
{TURNS() >= 6: -> closing}
+ {LIST_COUNT(tools) < 4} [Buy the {LIST_MIN(LIST_INVERT(tools))}]
  ~ tools += LIST_MIN(LIST_INVERT(tools))
  ~ price = price * 1.5
+ {tools} [Lend the {LIST_MAX(tools)}]
  ~ move(tools, bench, LIST_MAX(tools))
  {mood < merry:
    ~ mood++
  }
+ {bench ^ (saw, awl)} Clear[] the bench of {LIST_COUNT(bench)}.
  ~ tools += bench
  ~ bench = ()
  It could hold {LIST_ALL(bench)}.
* {stock ? oak && stock !? ash} [Swap timber]
  ~ stock = stock + 1
  ~ mood = mood(LIST_VALUE(mood) - 1)
  Now {stock}, of {LIST_RANGE(LIST_ALL(stock), 11, elm)}.
+ (sell) {tools >= saw || mood == grim} [Sell]
  ~ sold += INT(price) + FLOOR(price / 2) - sold % 3
  ~ sign = "{sign}{sell > 1:!|{ name(mood) }}"
  {sign ? "!!": -> closing}
- {mood:
  - grim: Hm.
  - merry: Ha! <>
  - else: {tools > bench: Ahead.|Behind.}
  }
-> shop

=== closing
Sold {sold}, or {sold / 4} each, {MAX(sold, 3) - MIN(price, 3)} over, {-sold} owed, {POW(sold, 2)}.
{sold > 6: -> rich}
-> END

=== rich
-> END

=== function move(ref from, ref to, item)
~ take(from, item)
~ to += item

=== function take(ref from, item)
~ from -= item

=== function name(state)
{state == calm:
  ~ return "?"
}
~ temp word = ""
~ stretch(word, LIST_VALUE(state))
~ return word

=== function stretch(ref word, times)
{times > 0:
  ~ word += "o"
  ~ stretch(word, times - 1)
}
