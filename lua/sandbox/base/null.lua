-- The one value that stands for "nothing here" inside lists and JSON.
return require("cjson").null --[[@as lightuserdata]]
