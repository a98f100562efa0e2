"""The GLSL 330 core sources of the renderer."""
