VAR debug = false
VAR wit = 0
{debug:
  Debugging.
  ~ wit = 9
}
{debug or wit > 0: Born clever.}
* [Study]
  ~ wit = 5
* [Sleep]
-
* {wit > 3} [Answer] -> END
