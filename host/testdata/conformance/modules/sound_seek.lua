-- Where a Decoder is after a seek to its end or past it. Games cut effects out of one long file that way.
local probe = require("probe")

---How much is left to decode, as a share of the whole in tenths.
local function left(decoder)
  local seconds = 0
  for piece in decoder.decode, decoder do seconds = seconds + piece:getDuration() end
  return math.floor(seconds / decoder:getDuration() * 10 + 0.5)
end

for _, file in ipairs({ "mod_16.wav", "mod_16.flac", "mod_mono.ogg", "mod_stereo.ogg", "mod_stereo.mp3" }) do
  for _, share in ipairs({ 0.7, 1, 1.5, 1000 }) do
    probe.case(file .. " from the middle to " .. share, function()
      local decoder = love.sound.newDecoder("assets/" .. file, 512)
      decoder:seek(decoder:getDuration() / 2)
      decoder:seek(decoder:getDuration() * share)
      return left(decoder)
    end)
  end
  probe.case(file .. " from the start past the end", function()
    local decoder = love.sound.newDecoder("assets/" .. file, 512)
    decoder:seek(1000)
    return left(decoder)
  end)
end
probe.done()
