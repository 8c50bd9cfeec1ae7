-- What main.lua returns is the module "main", and it may use the names of built-in functions for its own things.
local probe = require("probe")

local builtIn = select
select = "a menu's sound"

function love.load()
  select = builtIn
  probe.case("require", function() return require("main").score end)
  probe.done()
end

return { score = 12 }
