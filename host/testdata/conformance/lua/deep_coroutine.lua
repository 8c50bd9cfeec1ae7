-- A coroutine can recurse as deeply as the main one, as a flood fill in a level's generator does.
local probe = require("probe")

local SIDE, seen, count = 100, {}, 0
local function fill(x, y)
  if x < 1 or y < 1 or x > SIDE or y > SIDE or seen[x + y * SIDE] then return end
  seen[x + y * SIDE], count = true, count + 1
  fill(x + 1, y)
  fill(x - 1, y)
  fill(x, y + 1)
  fill(x, y - 1)
end

probe.case("filled", coroutine.wrap(function()
  fill(1, 1)
  return count
end))
probe.done()
