-- Uses what Funnel.Includes has changed since version2-early.rec was made.
local g, data = love.graphics, love.image.newImageData(1, 1):encode("png")
presents = 0

local present = g.present
function g.present()
  presents = presents + 1
  present()
end

local function descend(depth) return depth > 0 and not descend(depth - 1) end

function love.update()
  local batch = g.newSpriteBatch(g.newImage(data))
  local source, channel = love.audio.newQueueableSource(8000, 8, 1), love.thread.newChannel()
  print(presents, type(require("main")), g.getFont():getWidth("a\0b"), (pcall(coroutine.yield)))
  print((pcall(g.newImage, love.data.newByteData(data))), (pcall(batch.set, batch, 0)))
  print((pcall(source.queue, source, data:getPointer(), 0, 1, 8000, 8, 1)), (pcall(channel.push, channel, data:getPointer())))
  print(coroutine.wrap(function() return (pcall(descend, 10000)) end)())
end

return {}
