-- The PhysFS inside LÖVE, by which games mount any folder.
local probe, ffi = require("probe"), require("ffi")
local case, fs, C = probe.case, love.filesystem, ffi.C

ffi.cdef([[
  int PHYSFS_mount(const char *path, const char *point, int last);
  int PHYSFS_addToSearchPath(const char *path, int last);
  int PHYSFS_unmount(const char *path);
  int PHYSFS_removeFromSearchPath(const char *path);
  const char *PHYSFS_getMountPoint(const char *path);
  const char *PHYSFS_getWriteDir(void);
  const char *PHYSFS_getLastError(void);
  int PHYSFS_getLastErrorCode(void);
  const char *PHYSFS_getErrorByCode(int code);
]])

local function text(pointer) return pointer ~= nil and ffi.string(pointer) or nil end
local function failure(status) return status, text(C.PHYSFS_getLastError()), text(C.PHYSFS_getLastError()) end

fs.createDirectory("mods/deep")
fs.write("mods/deep/a.txt", "deep")
fs.write("mods/probe.lua", "shadow")
fs.write("mods/extra.lua", "return 'required'")
fs.write("pack.zip", fs.read("assets/mod_pack.zip"))
local saves = fs.getSaveDirectory()
local mods = saves .. "/mods"

case("write directory", function() return text(C.PHYSFS_getWriteDir()) == saves end)
case("a folder", function()
  return C.PHYSFS_mount(mods, "/in/here", 1), table.concat(fs.getDirectoryItems("in/here"), " "), fs.getInfo("in").type,
    fs.getRealDirectory("in/here/deep") == mods, text(C.PHYSFS_getMountPoint(mods)), fs.read("in/here/deep/a.txt")
end)
case("again", function() return C.PHYSFS_mount(mods, "other", 1), fs.getInfo("other") end)
case("a later change", function()
  fs.write("mods/deep/a.txt", "changed")
  return fs.read("in/here/deep/a.txt")
end)
case("in a thread", function()
  local thread = love.thread.newThread("love.thread.getChannel('read'):push((love.filesystem.read('in/here/deep/a.txt')))\n")
  thread:start()
  thread:wait()
  return love.thread.getChannel("read"):pop()
end)
case("unmount", function() return C.PHYSFS_unmount(mods), fs.getInfo("in"), text(C.PHYSFS_getMountPoint(mods)) end)
case("last", function()
  return C.PHYSFS_mount(mods, nil, 1), text(C.PHYSFS_getMountPoint(mods)), fs.read("probe.lua") == "shadow", require("extra"), C.PHYSFS_unmount(mods)
end)
case("first", function()
  return C.PHYSFS_addToSearchPath(mods .. "/", 0), fs.read("probe.lua") == "shadow", C.PHYSFS_removeFromSearchPath(mods .. "/")
end)
case("an archive", function()
  return C.PHYSFS_mount(saves .. "/pack.zip", "pack", 0), table.concat(fs.getDirectoryItems("pack"), " "), C.PHYSFS_unmount(saves .. "/pack.zip")
end)
case("around the saves", function()
  local parent, name = saves:match("(.*)/(.*)")
  return C.PHYSFS_mount(parent, "up", 0), fs.read("up/" .. name .. "/mods/deep/a.txt"), C.PHYSFS_unmount(parent)
end)

case("missing", function() return failure(C.PHYSFS_mount(saves .. "/none", "x", 0)) end)
case("no archive", function() return failure(C.PHYSFS_mount(mods .. "/probe.lua", "x", 0)) end)
case("bad point", function() return failure(C.PHYSFS_mount(mods, "../x", 0)) end)
case("no path", function() return failure(C.PHYSFS_mount(nil, "x", 0)) end)
case("not mounted", function() return failure(C.PHYSFS_unmount(mods)) end)
case("code", function()
  C.PHYSFS_unmount(mods)
  local code = C.PHYSFS_getLastErrorCode()
  return code, text(C.PHYSFS_getErrorByCode(code)), C.PHYSFS_getLastErrorCode(), text(C.PHYSFS_getErrorByCode(0))
end)
probe.done()
