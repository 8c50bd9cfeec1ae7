-- Uses what Funnel.Includes has changed since version2-strict.rec was made.
local g = love.graphics

function love.update()
  local body, queue = love.physics.newBody(love.physics.newWorld()), love.audio.newQueueableSource(8000, 8, 1)
  print((pcall(body.setType, body, "floaty")), (pcall(queue.tell, queue, false)), queue:play())
  print(love.filesystem.getInfo("main.lua\0") ~= nil, (pcall(g.setLineJoin, "none\0")), (pcall(love.joystick.loadGamepadMappings, "")))
  g.setCanvas(g.newCanvas(1, 1, setmetatable({}, { __index = { format = "r8" } })))
  print(g.getCanvas():getFormat(), (pcall(love.window.setVSync, 1)))
  g.setCanvas()
  local file = io.tmpfile()
  file:write("3-4")
  file:seek("set")
  print(file:read("*n"), ("%p"):format("a"), (function(...) return (debug.getlocal(1, -1)) end)(1))
end
