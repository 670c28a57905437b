* [Try again] -> END
* [b] -> END
* [c]
* [d]
* [e]
* [f]
* [g]
- -> END
