-- 100,000 depth-tested, textured and lit triangles: ten turning tori that pass through each other.
local g = love.graphics
local FRAMES, TORI, AROUND, ACROSS = 100, 10, 100, 50
love.window.setMode(800, 600, { vsync = 0, depth = 24 })

local vertices, map = {}, {}
for i = 0, AROUND do
  for j = 0, ACROSS do
    local a, b = i / AROUND * 2 * math.pi, j / ACROSS * 2 * math.pi
    local nx, ny, nz = math.cos(a) * math.cos(b), math.sin(a) * math.cos(b), math.sin(b)
    vertices[#vertices + 1] = { math.cos(a) + nx / 3, math.sin(a) + ny / 3, nz / 3, i / 4, j / 4, nx, ny, nz }
    if i > 0 and j > 0 then
      local here, before = #vertices, #vertices - ACROSS - 1
      for _, corner in ipairs({ here, here - 1, before, before, here - 1, before - 1 }) do map[#map + 1] = corner end
    end
  end
end
local format = { { "VertexPosition", "float", 3 }, { "VertexTexCoord", "float", 2 }, { "VertexNormal", "float", 3 } }
local torus = g.newMesh(format, vertices, "triangles", "static")
torus:setVertexMap(map)

local pixels = love.image.newImageData(8, 8)
pixels:mapPixel(function(x, y) return 1, 1 - x / 16, 1 - y / 16 end)
torus:setTexture(g.newImage(pixels))
torus:getTexture():setWrap("repeat")

local shader = g.newShader([[
  varying float light;
  #ifdef VERTEX
  attribute vec3 VertexNormal;
  uniform mat3 turn;
  uniform vec3 place;
  vec4 position(mat4 unused, vec4 vertex) {
    vec3 p = turn * vertex.xyz + place;
    light = 0.6 - 0.4 * (turn * VertexNormal).z;
    return vec4(p.x * 1.5, p.y * 2.0, p.z - 2.0, p.z);
  }
  #else
  vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) { return vec4(Texel(tex, uv).rgb * color.rgb * light, 1.0); }
  #endif
]])

local function scene(frame)
  g.setDepthMode("less", true)
  g.setShader(shader)
  for i = 1, TORI do
    local c, s = math.cos(i + frame / 20), math.sin(i + frame / 20)
    shader:send("turn", { c, 0, s, s * s, c, -s * c, -c * s, s, c * c })
    shader:send("place", { (i - 1) % 5 * 1.6 - 3.2, i > 5 and 1.1 or -1.1, 7 })
    g.setColor(i / TORI, 1, 1 - i / TORI)
    g.draw(torus)
  end
  g.setShader()
  g.setDepthMode()
end

require("frames")("triangles", FRAMES, scene)
