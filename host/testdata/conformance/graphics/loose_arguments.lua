-- Arguments that LÖVE's manual does not promise, and that games pass.
local probe = require("probe")
local g = love.graphics

local png = love.filesystem.read("assets/gfx_sprite.png")
local embedded = love.data.decode("data", "base64", love.data.encode("string", "base64", png))
probe.case("an Image from decoded Base64", function() return g.newImage(embedded):getDimensions() end)
probe.case("from a view", function() return g.newImage(love.data.newDataView(embedded, 0, #png)):getDimensions() end)
probe.case("layers", function() return g.newArrayImage({ embedded, embedded }):getLayerCount() end)
probe.case("Data that is no picture", function() return (pcall(g.newImage, love.data.newByteData(9))) end)

probe.case("settings that are false", function()
  local canvas = g.newCanvas(8, 8, { msaa = false, dpiscale = false })
  return canvas:getMSAA(), canvas:getDPIScale(), g.newImage(embedded, { dpiscale = false }):getDPIScale()
end)

probe.case("sprite 0", function()
  local batch = g.newSpriteBatch(g.newImage(embedded), 1)
  batch:set(0, 5, 5)
  batch:set(0, g.newQuad(0, 0, 1, 1, 2, 2), 5, 5)
  return batch:getCount(), (pcall(batch.set, batch, -1, 5, 5))
end)
probe.case("sprite 0 with a layer", function()
  local batch = g.newSpriteBatch(g.newArrayImage({ embedded, embedded }), 1)
  batch:setLayer(0, 2, 5, 5)
  return batch:getCount()
end)

local font = g.getFont()
probe.case("the width of padded text", function() return font:getWidth("Ada\0\0\255x"), font:getWidth("Ada") end)
probe.case("its lines", function() return unpack((select(2, font:getWrap({ "Ada\0\0", { 1, 1, 1 }, " Bo\0b" }, 200)))) end)
probe.case("its Text", function() return g.newText(font, "Ada\0\nx"):getDimensions() end)
probe.done()
