-> road
=== road ===
- (step)
+ {step < 20} [Walk on down the road] -> step
+ {step == 20} [] -> inn
=== inn ===
* [Knock]
- The door stays shut.
