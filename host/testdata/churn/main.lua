-- Makes, uses and drops an object of each kind twice a second, and prints the live heap every five minutes.
local graphics, audio = love.graphics, love.audio
local tick, held = 0, {}
love.window.setMode(160, 120)

---@type table<string, fun(n: integer): love.Object>
local makers = {}

function makers.static(n)
  local source = audio.newSource("tone.ogg", "static")
  if n % 3 > 0 then source:play() end
  return source
end

function makers.stream(n)
  local source = audio.newSource("tone.ogg", "stream")
  if n % 3 == 0 then source:play() end
  if n % 9 == 0 then source:pause() end
  if n % 6 == 1 then source:release() end
  return source
end

function makers.samples(n)
  local source = audio.newSource(love.sound.newSoundData(44100))
  if n % 2 == 0 then source:play() end
  return source:clone()
end

function makers.queue(n)
  local source = audio.newQueueableSource(44100, 16, 1)
  source:queue(love.sound.newSoundData(4000, 44100, 16, 1))
  if n % 2 == 0 then source:play() end
  return source
end

function makers.cursor(n)
  local picture = love.image.newImageData(32, 32)
  picture:setPixel(n % 32, n / 32 % 32, 1, 1, 1, 1)
  local cursor = love.mouse.newCursor(picture, 0, 0)
  love.mouse.setCursor(n % 5 == 0 and love.mouse.getSystemCursor("hand") or cursor)
  return cursor
end

function makers.image(n) return graphics.newImage(love.image.newImageData(200 + n % 57, 256), { mipmaps = n % 4 == 0 }) end

function makers.canvas(n)
  local canvas = graphics.newCanvas(200 + n % 57, 256)
  graphics.setCanvas({ canvas, stencil = n % 2 == 0 })
  graphics.circle("fill", 9, 9, 9)
  graphics.setCanvas()
  return canvas
end

function makers.font(n) return graphics.newFont(8 + n % 40) end
function makers.text(n) return graphics.newText(graphics.getFont(), "n " .. n) end
function makers.mesh(n) return graphics.newMesh({ { 0, 0 }, { n % 90, 0 }, { 0, 9 } }) end

function makers.batch()
  local batch = graphics.newSpriteBatch(held.image, 100)
  batch:add(1, 1)
  return batch
end

function makers.shader(n)
  if n % 5 > 0 then return held.shader end
  local code = "uniform float a; vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return Texel(t, u) * c * %d.0 + a; }"
  return graphics.newShader(code:format(n / 5 % 20))
end

function love.update()
  tick = tick + 1
  if tick % 30 == 0 then
    for kind, make in pairs(makers) do held[kind] = make(tick / 30) end
  end
  if tick == 1 or tick % 18000 == 0 then
    collectgarbage()
    print(("%d minutes, %d MB"):format(tick / 3600, collectgarbage("count") / 1024))
  end
end

function love.draw()
  if not held.font then return end
  graphics.setShader(held.shader)
  for _, kind in ipairs({ "image", "canvas", "text", "mesh", "batch" }) do graphics.draw(held[kind], 0, 0, 0, 0.1) end
  graphics.setShader()
  graphics.print("abc" .. tick, held.font)
end
