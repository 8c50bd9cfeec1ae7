local spec = require("spec")
local audio = love.audio

local function second() return audio.newSource(love.sound.newSoundData(6000, 6000, 16, 1)) end

spec.test("position follows the ticks, and the source ends on the last", function()
  local source = second()
  source:play()
  for tick = 1, 59 do
    spec.wait()
    spec.equal({ source:isPlaying(), source:tell("samples") }, { true, tick * 100 })
  end
  spec.wait()
  spec.equal({ source:isPlaying(), source:tell(), audio.getActiveSourceCount() }, { false, 0, 0 })
end)

spec.test("pitch, looping, pausing and seeking", function()
  local source = second()
  source:setPitch(2)
  source:setLooping(true)
  source:play()
  spec.wait(33)
  spec.near(source:tell(), 0.1, 0.001)
  audio.pause(source)
  spec.wait(5)
  spec.near(source:tell(), 0.1, 0.001)
  source:seek(0.9)
  source:setLooping(false)
  source:play()
  spec.wait(4)
  spec.equal(source:isPlaying(), false)
end)

spec.test("a receding source plays slower", function()
  local source = second()
  source:setPosition(1, 0)
  source:setVelocity(343.3, 0)
  source:play()
  spec.wait(30)
  spec.near(source:tell(), 0.25, 0.001)
  source:stop()
end)

spec.test("a queue frees buffers as it plays, and stops when it runs dry", function()
  local queue, piece = audio.newQueueableSource(6000, 16, 1, 3), love.sound.newSoundData(250, 6000, 16, 1)
  queue:play()
  spec.equal(queue:isPlaying(), false)
  queue:queue(piece)
  queue:queue(piece)
  queue:play()
  spec.wait(3)
  spec.near({ queue:getFreeBufferCount(), queue:getDuration("samples"), queue:tell("samples") }, { 2, 250, 50 }, 0)
  spec.wait(3)
  spec.equal({ queue:isPlaying(), queue:getFreeBufferCount() }, { false, 3 })
end)

spec.test("music that began hundreds of sounds ago is still the value that pause returns", function()
  local music, blip = second(), second()
  music:setLooping(true)
  music:play()
  for _ = 1, 600 do
    local copy = blip:clone()
    copy:play()
    copy:stop()
  end
  local paused = audio.pause()
  spec.equal({ #paused, rawequal(paused[1], music) }, { 1, true })
  audio.stop()
end)

spec.test("a bad file is refused at once, with its name and the cause", function()
  local ogg = love.filesystem.read("assets/mod_stereo.ogg")
  local function file(content, name) return love.filesystem.newFileData(content, name) end
  spec.raises("cut.ogg: the file is cut short", audio.newSource, file(ogg:sub(1, 100), "cut.ogg"), "stream")
  spec.raises("jump.wav: it holds Ogg sound", audio.newSource, file(ogg, "jump.wav"), "static")
  spec.raises("absent.ogg", audio.newSource, "absent.ogg", "static")
  spec.raises("at most 1024 MiB", love.sound.newSoundData, 2 ^ 40)
end)

spec.test("there are no microphones", function() spec.equal(audio.getRecordingDevices(), {}) end)

spec.test("the names from before 11.0", function()
  local name = "assets/mod_16.wav"
  local source = audio.newSource(name, "static")
  source:play()
  spec.equal({ source:getChannels(), love.sound.newDecoder(name):getChannels(), love.sound.newSoundData(name):getChannels() }, { 2, 2, 2 })
  spec.equal(audio.getSourceCount(), 1)
end)
