// Chance, which SEED_RANDOM fixes unless the seed is 0.
LIST faces = sun, moon, star
VAR seed = 0
VAR total = 0
VAR omen = ""
* [Begin]
- {seed != 0:
  ~ SEED_RANDOM(seed)
}
-> table

=== table
{~Rain|Wind|Snow|Fog}. {shuffle once:
- Once.
- Twice.
}
+ [Roll]
  ~ total += RANDOM(1, 3)
+ [Draw]
  {shuffle:
  - ~ total += 2
  - ~ total--
  - ~ omen = "{omen}{~a|b}"
  }
* [Read the sky]
  {LIST_RANDOM(LIST_ALL(faces)) == star: -> lucky}
- (again) {again < 4: -> table}
{total >= 5 || omen == "a": -> lucky}
-> END

=== lucky
-> END
