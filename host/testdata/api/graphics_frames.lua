-- reads pixels
local spec = require("spec")
local g = love.graphics

local function present()
  local frame
  g.captureScreenshot(function(data) frame = data end)
  g.present()
  return frame
end

spec.test("a frame that is not cleared draws over the last one", function()
  g.clear(0, 0, 1)
  for x = 0, 2 do
    g.rectangle("fill", x, 0, 1, 1)
    g.present()
  end
  g.present()
  local frame = present()
  for x = 0, 2 do spec.equal({ frame:getPixel(x, 0) }, { 1, 1, 1, 1 }) end
  spec.equal({ frame:getPixel(3, 0) }, { 0, 0, 1, 1 })
end)

spec.test("a texture dropped later in the frame is still drawn", function()
  local canvas = g.newCanvas(4, 4)
  canvas:renderTo(function() g.clear(0, 1, 0) end)
  g.draw(canvas)
  canvas:release()
  for _ = 1, 20 do g.newCanvas(1024, 1024) end
  spec.equal({ present():getPixel(2, 2) }, { 0, 1, 0, 1 })
end)

spec.test("a canvas can texture a mesh that is drawn to it", function()
  local canvas, mesh = g.newCanvas(2, 2), g.newMesh({ { 0, 0 }, { 9, 0 }, { 0, 9 } })
  mesh:setTexture(canvas)
  canvas:renderTo(function()
    g.clear(1, 1, 0)
    g.setColor(0, 1, 1)
    g.draw(mesh)
  end)
  spec.equal({ canvas:newImageData():getPixel(0, 0) }, { 0, 1, 0, 1 })
end)

spec.test("a frame is shown although the game's own present leaves it out", function()
  local usual, calls, frame = g.present, 0, nil
  function g.present() calls = calls + 1 end
  g.captureScreenshot(function(data) frame = data end)
  repeat spec.wait() until calls > 0
  g.present = usual
  spec.equal(frame ~= nil, true)
end)
