-- What serialisers, reloaders and loggers ask of string.dump and the debug library.
local probe = require("probe")
local case = probe.case
local function copy(fn) return assert(loadstring(string.dump(fn))) end

case("a dump keeps lines", function() return pcall(copy(function()
  error("copied")
end)) end)
case("a dump has fresh upvalues", function()
  local a, b = 1, 2
  local fn = copy(function() return b, a end)
  debug.setupvalue(fn, 2, "set")
  return debug.getupvalue(fn, 1), fn()
end)
case("a dump of a method", function() local t = {v = 3}; function t:get(n) return self.v + n end; return copy(t.get)(t, 1) end)
case("a dump of a chunk and of a copy", function() return copy(loadstring("return ..."))(1), copy(copy(function(...) return #{...} end))(1, 2) end)
case("a dump is binary", function() local text = string.dump(function() end); return text:byte(), (load(text, "d", "t")), (loadstring(text:sub(1, 9))) end)
case("shared upvalues", function()
  local a, b = 1, 2
  local function f() return a end
  local function g() return a, b end
  local before = debug.upvalueid(f, 1) == debug.upvalueid(g, 1)
  debug.upvaluejoin(f, 1, g, 2)
  return before, ({[debug.upvalueid(f, 1)] = "same"})[debug.upvalueid(g, 2)], f(), debug.getinfo(g, "u").nups
end)
case("locals by level", function()
  local function names(level)
    local all = {}
    for i = 1, 5 do all[i] = debug.getlocal(level, i) end
    return table.concat(all, " ")
  end
  return (function(first) for i = 1, 1 do return (names(2)) end end)()
end)
case("setlocal", function() local v = 1; return debug.setlocal(1, 1, 5), v end)
case("a suspended coroutine", function()
  local co = coroutine.create(function(hp) coroutine.yield() end)
  coroutine.resume(co, 7)
  return debug.getinfo(co, 1, "l").currentline, debug.getlocal(co, 1, 1)
end)
case("kinds of name", function()
  local function kind() local info = debug.getinfo(1, "n"); return info.namewhat .. " " .. tostring(info.name) end
  local t = setmetatable({f = kind}, {__add = kind})
  return kind(), t.f(), t:f(), t + 1, select(2, pcall(kind))
end)
case("a tail call leaves no level", function()
  local function line() return debug.getinfo(1, "l") end
  return line().currentline
end)
case("metatables of other types", function()
  debug.setmetatable(1, {__index = math, __call = function(n, m) return n * m end})
  local a, b = (2.5):floor(), (2)(4)
  debug.setmetatable(1, nil)
  return a, b
end)
case("the string metatable lists one key", function() return next(getmetatable(""), "__index"), (next(getmetatable(""))) end)
case("an empty sandbox", function()
  local fn = loadstring("local t = {n = 2}; t[1] = t.n ^ 2 % 3 .. ''; for i = 1, #t do x = -t[i] end")
  local env = {}
  setfenv(fn, env)()
  return env.x, next(env, "x"), debug.getinfo(fn, "u").nups
end)
probe.case("built-ins by number", function()
  local function isNumbered(f) return tostring(f):find("^function: builtin#%d+$") ~= nil end
  return isNumbered(assert), isNumbered(print), isNumbered(math.floor), tostring(math.floor) == tostring(math.ceil),
    isNumbered(require), isNumbered(love.getVersion), isNumbered(isNumbered), ("%p"):format(print):find("^0x") ~= nil
end)
probe.done()
