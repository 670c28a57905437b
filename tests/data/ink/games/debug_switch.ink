VAR debug = false
VAR wit = 0
{debug:
  ~ wit = 9
}
* [Study]
  ~ wit = 5
* [Sleep]
-
* {wit > 3} [Answer] -> END
