-- Calls that LÖVE's manual does not show, and LÖVE takes.
local probe = require("probe")
local case, g, fs = probe.case, love.graphics, love.filesystem

local function inherit(settings) return setmetatable({}, { __index = settings }) end

case("padded file name", function()
  fs.write("lump\0\0\0", "abc")
  fs.append("lump\0other", "d")
  return fs.read("lump"), fs.getInfo("lump\0").size, fs.lines("lump\0")(), fs.newFile("lump\0"):getFilename(),
    fs.newFileData("lump\0"):getString(), fs.remove("lump\0"), fs.getInfo("lump")
end)
case("padded picture name", function() return g.newImage("assets/gfx_sprite.png\0\0"):getDimensions() end)
case("padded constant", function()
  g.setLineJoin("bevel\0\0")
  return g.getLineJoin()
end)

case("inherited texture settings", function()
  local canvas = g.newCanvas(8, 8, inherit({ format = "r8", dpiscale = 2 }))
  local computed = g.newImage("assets/gfx_sprite.png", inherit(function(_, name) return name == "mipmaps" or nil end))
  return canvas:getFormat(), canvas:getDPIScale(), computed:getMipmapCount() > 1
end)
case("inherited target", function()
  g.setCanvas(setmetatable({ g.newCanvas(8, 8) }, { __index = { stencil = true } }))
  local ok = pcall(g.stencil, function() end)
  g.setCanvas()
  return ok
end)
case("inherited window settings", function()
  love.window.setMode(256, 256, inherit({ resizable = true, minwidth = 100 }))
  local _, _, flags = love.window.getMode()
  return flags.resizable, flags.minwidth
end)
case("window with a canvas active", function()
  g.setCanvas(g.newCanvas(8, 8))
  local vsync, position = pcall(love.window.setVSync, 0), pcall(love.window.setPosition, 5, 5)
  local fullscreen, why = pcall(love.window.setFullscreen, false)
  g.setCanvas()
  return vsync, position, fullscreen, why:match("love%.window.*")
end)

case("units that are no text", function()
  local source = love.audio.newSource(love.sound.newSoundData(8000, 8000, 16, 1))
  source:seek(0.5, true)
  return source:tell(false), source:getDuration({})
end)
case("empty queue", function()
  local source = love.audio.newQueueableSource(8000, 16, 1)
  return source:play(), source:isPlaying(), love.audio.play(source, source:clone())
end)
case("body types", function()
  local world = love.physics.newWorld()
  local body = love.physics.newBody(world, 0, 0, "dynamic")
  body:setType("kinetic")
  return body:getType(), love.physics.newBody(world, 0, 0, true):getType()
end)
case("corner that is false", function()
  local first
  love.image.newImageData(2, 2):mapPixel(function(x, y, ...)
    first = first or x .. "," .. y
    return ...
  end, false, 1, 1, 1)
  return first
end)
case("no mappings", function() return love.joystick.loadGamepadMappings("") end)
probe.done()
