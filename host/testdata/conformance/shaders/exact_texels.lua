-- reads pixels
-- The linear filter gives a texel exactly at its centre, and between equal neighbours. Palette swaps and outlines rely on it.
local probe = require("probe")
local g = love.graphics
local WIDTH, HEIGHT = 37, 23

---@param isOn fun(x: integer, y: integer): boolean which pixels have the key's colour; the rest are clear
local function newImage(width, height, isOn)
  local data = love.image.newImageData(width, height)
  data:mapPixel(function(x, y)
    if isOn(x, y) then return 0.8, 0.35, 0.1, 1 end
    return 0, 0, 0, 0
  end)
  return g.newImage(data)
end

local function always() return true end
local key, plain = newImage(3, 3, always), newImage(WIDTH, HEIGHT, always)
local board = newImage(WIDTH, HEIGHT, function(x, y) return (x + y) % 2 == 0 end)

---Counts the pixels at which a condition holds.
local function count(condition, image, scale)
  local shader = g.newShader([[
    uniform Image key;
    vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen) {
      vec4 c = Texel(image, uv), k = Texel(key, vec2(0.5));
      return ]] .. condition .. [[ ? vec4(1.0) : vec4(0.0, k.g, 0.0, 1.0);
    }]])
  shader:send("key", key)
  local canvas = g.newCanvas(200, 200)
  g.setCanvas(canvas)
  g.setShader(shader)
  g.draw(image, 71, 113, 0, scale)
  g.setShader()
  g.setCanvas()
  local found = 0
  canvas:newImageData():mapPixel(function(_, _, red, ...)
    found = found + red
    return red, ...
  end)
  return found
end

probe.say("equal to the key", count("c == k", board, 1))
probe.say("clear", count("c.a == 0.0", board, 1))
probe.say("opaque", count("c.a == 1.0", board, 1))
probe.say("a neighbour shows", count("Texel(image, uv + vec2(1.0 / 37.0, 0.0)).a > 0.0", board, 1))
probe.say("one colour, enlarged", count("c == k", plain, 3))
probe.say("one colour, never above itself", count("c.g > k.g", plain, 3))
probe.done()
