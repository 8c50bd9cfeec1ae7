-- Where read("*n") stops.
local probe = require("probe")

for _, text in ipairs({
  "3-4", "1e5x", "0x1Fz", "12abc", "1.5.5", "- 3", "+.5,", "inf", "-inf 1", "nan", "infinity!", "infx", ".", ".e1", "1,2",
  "0x1p4 ", "1e999", "1LL", " \t 7", "abc", "", "10pt",
}) do
  probe.case("[" .. text .. "]", function()
    local file = io.tmpfile()
    file:write(text)
    file:seek("set")
    return file:read("*n"), file:read("*a")
  end)
end
probe.done()
