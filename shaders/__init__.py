"""The renderer's sources, which are both GLSL 330 and GLSL ES 300."""
