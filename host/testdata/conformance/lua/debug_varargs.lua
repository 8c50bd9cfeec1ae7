-- The values of "..." as debug.getlocal and setlocal reach them, and the address of a string.
local probe = require("probe")

local function inspect(first, ...)
  local name, value = debug.getlocal(1, -1)
  return name, value, select(2, debug.getlocal(1, -2)), debug.getlocal(1, -3), debug.setlocal(1, -1, 9), debug.setlocal(1, -3, 9), first, ...
end
probe.case("cold", function() return inspect(1, 2, "three") end)
probe.case("hot", function()
  for i = 1, 5000 do inspect(1, i + 0.5, {}) end
  return inspect(1, 2.5, false)
end)
probe.case("none", function() return (function() return (debug.getlocal(1, -1)) end)(1) end)
probe.case("suspended", function()
  local routine = coroutine.create(function(...) coroutine.yield() return ... end)
  coroutine.resume(routine, "a", "b")
  debug.setlocal(routine, 1, -2, "c")
  return select(2, debug.getlocal(routine, 1, -1)), coroutine.resume(routine)
end)
probe.case("address", function()
  local address = ("%p"):format("ab")
  return address:match("^0x%x+$") ~= nil, address == ("%p"):format(("AB"):lower()), address == ("%p"):format("ba"), ("%p"):format(1)
end)
probe.done()
