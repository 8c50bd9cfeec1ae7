-- What corrupts memory in LuaJIT is an error here.
local spec = require("spec")
local ffi = require("ffi")
local C = ffi.C
ffi.cdef([[
  typedef struct { int32_t x, y; } Cell;
  typedef struct Node { struct Node *next; const char *name; int value; } Node;
  void *malloc(size_t); void *realloc(void *, size_t); void free(void *); size_t strlen(const char *);
  void *memcpy(void *, const void *, size_t);
]])

-- The access is tried often, so that both tiers meet it.
local function refused(message, access)
  for _ = 1, 30 do
    local ok, failure = pcall(access)
    assert(not ok and failure:find("^main.lua:%d+: ") and failure:find(message, 1, true), tostring(failure))
  end
  spec.raises(message, access)
end

spec.test("an access out of bounds names its line", function()
  local a, cells = ffi.new("int16_t[4]"), ffi.new("Cell[2]")
  a[3], cells[1].y = 1, 1
  refused("read out of bounds (2 bytes at offset 8 of 8)", function() return a[4] end)
  refused("write out of bounds", function() a[-1] = 0 end)
  refused("write out of bounds", function() cells[2].x = 0 end)
  refused("read out of bounds", function() return ffi.cast("double *", a + 1)[0] end)
  refused("out of bounds", function() return a[0 / 0] end)
  refused("out of bounds", function() return cells[2 ^ 61].x end)
  refused("write out of bounds", function() ffi.fill(a, 9) end)
  refused("read out of bounds", function() ffi.copy(cells, a, 9) end)
  refused("write out of bounds", function() C.memcpy(a, cells, 16) end)
  refused("read out of bounds", function() ffi.string(a, -1) end)
  refused("no closing zero", function() C.strlen(ffi.new("char[2]", "ab")) end)
  refused("write out of bounds", function() ffi.new("int[?]", 1, { 1, 2 }) end)
end)

spec.test("a read just past the end may wait for a check of its index", function()
  local a = ffi.new("int[?]", 2, 5, 6)
  local function guarded(i, limit)
    local x = a[i]
    if i >= limit then x = -1 end
    return x
  end
  for _ = 1, 30 do spec.equal({ guarded(1, 2), guarded(2, 2), (guarded(2, 3)) }, { 6, -1 }) end
  refused("out of bounds", function() return guarded(3, 2) end)
  refused("out of bounds", function() local _ = a[2] end)
  refused("out of bounds", function() local x = a[2] if x > 0 then x = 0 end end)
  refused("out of bounds", function() local x = a[2] x = x + 1 end)
end)

spec.test("wrong pointers", function()
  refused("NULL pointer", function() return ffi.new("Cell *").x end)
  refused("invalid address", function() ffi.cast("int *", 0x12345678)[0] = 1 end)
  refused("into a Lua string", function() ffi.cast("char *", "text")[0] = 1 end)
  refused("NULL pointer", function() ffi.new("void (*)(void)")() end)
  refused("leads to no function", function() ffi.cast("void (*)(void)", 0x12345678)() end)
  refused("leads to no function", function() ffi.cast("void (*)(void)", ffi.new("int[1]"))() end)
  refused("too large", function() ffi.new("int[?]", 2 ^ 40) end)
end)

spec.test("memory that was freed", function()
  local p, q = ffi.cast("Cell *", C.malloc(8)), ffi.cast("Cell *", C.malloc(8))
  p.x, q.x = 1, 2
  C.free(p)
  spec.equal(ffi.cast("Cell *", C.realloc(q, 16)).x, 2)
  refused("after it was freed", function() return p.x end)
  refused("after it was freed", function() q.x = 1 end)
  refused("freed twice", function() C.free(p) end)
  refused("malloc did not return", function() C.free(ffi.new("int[1]")) end)

  local image = love.image.newImageData(1, 1)
  local bytes = ffi.cast("uint8_t *", image:getPointer())
  refused("out of bounds", function() bytes[4] = 1 end)
  image:release()
  refused("after it was freed", function() bytes[0] = 1 end)

  local buffer = require("string.buffer").new()
  local room = buffer:reserve(1)
  buffer:reserve(1000)
  refused("after it was freed", function() room[0] = 1 end)
end)

spec.test("pointers keep what they lead to", function()
  local head = ffi.new("Node", { ffi.new("Node", { name = "sec" .. "ond", value = 2 }) })
  local data = love.data.newByteData("abc")
  local light, lost = data:getPointer(), tonumber(ffi.cast("uintptr_t", ffi.new("int[1]")))
  collectgarbage()
  spec.equal({ head.next.value, ffi.string(head.next.name), ffi.string(light, 3) }, { 2, "second", "abc" })
  refused("was freed", function() return ffi.cast("int *", lost)[0] end)
end)

spec.test("an address is aligned, and bit can tell", function()
  for power = 0, 15 do
    local object = ffi.new(("struct { char __attribute__((aligned(%d))) c; }"):format(2 ^ power))
    local address = tonumber(ffi.cast("intptr_t", ffi.cast("void *", object)))
    spec.equal({ bit.band(address, 2 ^ power - 1), bit.band(address + 1, 1) }, { 0, 1 })
  end
end)

spec.test("finalizers run within one tick if much memory waits for them", function()
  local freed = 0
  for _ = 1, 100 do ffi.gc(C.malloc(2 ^ 21), function(p) freed = freed + 1 C.free(p) end) end
  spec.equal(freed > 30, true)
end)

spec.test("a write into a FileData changes neither its file nor its clone", function()
  love.filesystem.write("kept.txt", "abc")
  local file = love.filesystem.newFileData("kept.txt")
  local clone = file:clone()
  ffi.fill(file:getFFIPointer(), 3, 45)
  spec.equal({ file:getString(), clone:getString(), (love.filesystem.read("kept.txt")) }, { "---", "abc", "abc" })
end)

spec.test("a thread has the ffi, and can follow an address into a Data object", function()
  local data = love.data.newByteData(4)
  local thread = love.thread.newThread([[
    local data, address = ...
    local ffi = require("ffi")
    ffi.cast("uint8_t *", data:getFFIPointer())[0] = #jit.os > 0 and 65
    ffi.fill(ffi.cast("uint8_t *", address) + 1, 3, 66)
  ]])
  thread:start(data, tonumber(ffi.cast("uintptr_t", data:getPointer())))
  thread:wait()
  spec.equal({ data:getString(), thread:getError() }, { "ABBB" })
end)

spec.test("damaged bytes decode to a value or to an error", function()
  local buffer, random = require("string.buffer"), love.math.newRandomGenerator(1)
  local whole, failures = buffer.encode({ 1, "two", { [0] = 3LL, k = { 2i, true } }, [2.5] = ("x"):rep(200) }), 0
  for _ = 1, 3000 do
    local at = random:random(70)
    if not pcall(buffer.decode, whole:sub(1, at - 1) .. string.char(random:random(0, 255)) .. whole:sub(at + 1)) then failures = failures + 1 end
  end
  spec.equal(failures > 100 and failures < 3000, true)
  spec.raises("too deep", buffer.decode, ("\12\2"):rep(200) .. "\0")
  spec.raises("unexpected end", buffer.decode, "\12\255\255\255\255\255")
end)

spec.test("Source:queue stays within the Data behind a pointer", function()
  local source, data = love.audio.newQueueableSource(8000, 8, 1), love.data.newByteData(16)
  local pointer = data:getPointer()
  for _, range in ipairs({ { 0, 17 }, { 9, 8 }, { -1, 1 }, { 0, -1 }, { 0, 2 ^ 31 - 1 } }) do
    spec.equal(pcall(source.queue, source, pointer, range[1], range[2], 8000, 8, 1), false)
  end
  spec.equal(source:queue(pointer, 8, 8, 8000, 8, 1), true)
  data:release()
  spec.equal(pcall(source.queue, source, pointer, 8, 8, 8000, 8, 1), false)
end)
